/* The ids of all scenes, in one table. Its arrays hold no pointers, so a snapshot copies them as bytes. */
#ifndef HASA_SCENES_IDS_H
#define HASA_SCENES_IDS_H

#include "core/world.h"

/* An id, or the name of a scene. Position 0 is not used, and stands for none. */
typedef struct HasaId {
    HasaEntity entity;
    uint32_t scene; /* its number; 0 for the world's own ids */
    uint32_t text;  /* where it starts in `text` */
    uint32_t next;  /* of the same scene */
    uint16_t is_name, is_removed;
} HasaId;

typedef struct HasaIds {
    HasaId *items;
    size_t count, capacity;
    size_t removed_count;
    char *text;
    size_t text_size, text_capacity;
    size_t removed_text_size;
    uint32_t *table; /* a hash table of positions, of twice the capacity */
    size_t table_size;
} HasaIds;

/* Makes room for so many ids and bytes of text in all. */
bool hasa_ids_reserve(HasaWorld *world, HasaIds *ids, size_t count, size_t text_size);
void hasa_ids_free(HasaWorld *world, HasaIds *ids);
/* `to` has the room. */
void hasa_ids_copy(HasaIds *to, const HasaIds *from);

/* Gives a position, or 0. Names are not found. */
uint32_t hasa_ids_find(const HasaIds *ids, uint32_t scene, const char *text);
/* Adds one that is not there, and for which there is room. Gives its position. */
uint32_t hasa_ids_add(HasaIds *ids, uint32_t scene, const char *text, bool is_name);
void hasa_ids_remove(HasaIds *ids, uint32_t position);
/* If much has been removed, closes the gaps and gives true. Positions then change, and each `next` is 0. */
bool hasa_ids_squeeze(HasaIds *ids);

static inline const char *hasa_id_text(const HasaIds *ids, uint32_t position)
{
    return ids->text + ids->items[position].text;
}

#endif
