/* Parents and children, relations, clones, and the order of birth. hasa.h includes this. */
#ifndef HASA_RELATIONS_H
#define HASA_RELATIONS_H

#include "hasa.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As the generated header numbers them. 0 is none. */
typedef uint16_t HasaRelation;

/* The runtime's own: where a loop over children or sources has got to. */
typedef struct HasaEdgeCursor {
    const HasaWorld *world;
    HasaEntity target;
    uint64_t rank, last_rank;
    uint32_t behind, current, ahead; /* indices; the loop ends when `ahead` is 0 */
    uint32_t epoch;
    HasaRelation relation;
} HasaEdgeCursor;

/* Children */

HasaEntity hasa_parent(const HasaWorld *world, HasaEntity entity);
/* The child that the entity's type declares under this name, unless it was destroyed or given another parent. */
HasaEntity hasa_child(const HasaWorld *world, HasaEntity entity, HasaChild name);
/* Makes `child` the last child of `parent`, at once, unless it is its child already. A null parent detaches it; a
 * cycle is HASA_BAD_ARGUMENT. */
HasaResult hasa_set_parent(HasaWorld *world, HasaEntity child, HasaEntity parent);

/* A loop over an entity's children, oldest first:
 *     for (HasaChildIter it = hasa_child_iter(world, parent); hasa_child_next(&it);)
 * Any change is allowed meanwhile. A child that is attached after the loop began is not visited. */
typedef struct HasaChildIter {
    HasaEntity entity;
    HasaEdgeCursor hasa_cursor;
} HasaChildIter;

HasaChildIter hasa_child_iter(const HasaWorld *world, HasaEntity parent);
bool hasa_child_next(HasaChildIter *it);

/* Lists `root` and its descendants, or every entity for a null root, each before its children. Stores at most
 * `capacity` handles and gives the number there are, which is never more than hasa_count(world, 0). */
size_t hasa_parents_first(const HasaWorld *world, HasaEntity root, HasaEntity *entities, size_t capacity);

/* Relations. In each of the schema's, an entity, the source, has at most one target. The relation ends when either of
 * the two is destroyed, or morphs into a type that does not fit it. */

/* Makes `source` the last source of `target`, at once, unless it is one already. A null target ends the relation, and a
 * stale one is HASA_STALE. A type that lacks the relation's `from` or `to` is HASA_BAD_ARGUMENT. The condition that the
 * relation grants changes at once too, and its hooks run when that settles. */
HasaResult hasa_relate(HasaWorld *world, HasaEntity source, HasaRelation relation, HasaEntity target);
/* A living entity, or null. */
HasaEntity hasa_target(const HasaWorld *world, HasaEntity source, HasaRelation relation);
/* "none" for 0, and NULL for a number that the schema lacks. */
const char *hasa_relation_name(const HasaWorld *world, HasaRelation relation);

/* A loop over the sources of a target, in the order in which they were related:
 *     for (HasaSourceIter it = hasa_source_iter(world, sheep, GAME_RELATION_HUNTS); hasa_source_next(&it);)
 * Any change is allowed meanwhile. A source that is related after the loop began is not visited. */
typedef struct HasaSourceIter {
    HasaEntity entity;
    HasaEdgeCursor hasa_cursor;
} HasaSourceIter;

HasaSourceIter hasa_source_iter(const HasaWorld *world, HasaEntity target, HasaRelation relation);
bool hasa_source_next(HasaSourceIter *it);

/* Clones */

/* Copies an entity and its descendants, as a factory makes a family, or gives null. The copy has the same values,
 * state, switches and relations, with references among the family pointing into the copy; local fields start afresh.
 * It becomes the last child of the original's parent, or else joins the original's scene. */
HasaEntity hasa_clone(HasaWorld *world, HasaEntity entity);

/* The rest is for generated code only. */

extern const struct HasaAddon hasa_relations_addon; /* for a schema with relations */
extern const struct HasaAddon hasa_birth_addon;     /* for one with `order: birth` */

/* Every entity, oldest first, with stale and null handles among them. */
typedef struct HasaBirths {
    HasaEntity *items;
    size_t count;
} HasaBirths;

/* The caller has entered the world. Until the matching end, positions stay as they are. A factory adds to `count` and
 * may move `items`, so read `count` once and `items` each time. */
const HasaBirths *hasa_birth_walk_begin(HasaWorld *world);
void hasa_birth_walk_end(HasaWorld *world);

#ifdef __cplusplus
}
#endif

#endif
