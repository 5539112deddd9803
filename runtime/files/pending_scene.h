/* A scene or save that has been read and checked, with its values as C memory that waits for rows. Spawning, opening
 * and loading differ in where the rows come from, and share the rest. */
#ifndef HASA_FILES_PENDING_SCENE_H
#define HASA_FILES_PENDING_SCENE_H

#include "files/store.h"
#include "files/tuning/pins.h"

typedef struct PendingContents PendingContents;

/* It must not move once it is started. */
typedef struct PendingScene {
    FileJob job;
    SceneSource source;
    Scene scene;
    Store store;
    PendingContents **contents; /* per entity; NULL for one that is as its type starts */
    size_t contents_count;
    bool has_new_parts;
    void *globals; /* the file's on top of the world's, or in a load on top of the defaults */
    Pin *pins;     /* each has an EntityNumber for its entity */
    size_t pin_count;

    HasaEntity *entities;  /* by number; the caller sets them, and leaves those that are dropped null */
    HasaEntity *labels;    /* by label, from 0 */
    EntityNumber *numbers; /* by index, if there are new parts */
    size_t index_count;
} PendingScene;

/* Afterwards free pending->job.arena, and keep the collection of shared memory paused until then. */
void hasa_pending_start(PendingScene *pending, HasaWorld *world, const char *call, SceneSource source, bool is_load);

/* These may fail, so call them from hasa_job_try. */

/* False after a mistake in the file. */
bool hasa_pending_read(PendingScene *pending);
/* The numbers of the entities that are not dropped, ended by 0. They are in the order of `key`, and then of the file.
 */
const EntityNumber *hasa_pending_order(PendingScene *pending, uint32_t (*key)(const SceneEntity *entity));
/* Gives the entities, which have rows in `world`, all their values, switches, parents and relations. `world` is the
 * job's or one beside it. A saved handle that no entity has becomes null unless `keeps`, which may be NULL, says
 * otherwise. Gives a failure that was reported to `world`. */
HasaResult hasa_pending_fill(PendingScene *pending, HasaWorld *world,
                             bool (*keeps)(const PendingScene *pending, const HasaWorld *world, HasaEntity handle));
/* Makes room for ids, and with a name for a scene that has them. */
HasaResult hasa_reserve_ids(PendingScene *pending, HasaWorld *world, const char *name, SceneIds ids);

/* These cannot fail. */

void hasa_pending_pin(const PendingScene *pending, HasaWorld *world);
void hasa_set_ids(const PendingScene *pending, HasaWorld *world, HasaScene scene, SceneIds ids);
/* Whether the schema has gained a part since the save. `pending` is a PendingScene. */
bool hasa_pending_is_new(void *pending, uint32_t index, size_t part);

/* Keys for hasa_pending_order. */

static inline uint32_t hasa_saved_row(const SceneEntity *entity)
{
    return entity->row;
}

static inline uint32_t hasa_saved_birth(const SceneEntity *entity)
{
    return entity->born;
}

#endif
