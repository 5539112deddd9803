/* The start of entities. Factories, morphs, scenes and clones all work in one way: they place a batch of entities, and
 * then all of those are created, and then activated; or, if a `create` hook refuses, all are undone. */
#ifndef HASA_SPAWN_H
#define HASA_SPAWN_H

#include "core/waiting.h"

/* Its entities are world->newborns.indices from `first` on. The caller may put them in another order. */
typedef struct HasaBirth {
    size_t first;
    const char *call;
    /* The caller may set these after hasa_birth_begin. */
    HasaReason reason; /* of the hooks; it starts as HASA_REASON_PLAY */
    /* With another reason: whether the schema has gained a part since the save, so that its hooks have that one. */
    bool (*is_new)(void *user, uint32_t index, size_t part);
    void *user;
    /* Is told of each part whose "create" or "activate" hook has just run. */
    void (*after_hook)(void *user, uint32_t index, size_t part, const char *hook);
} HasaBirth;

/* These report their failures, as those of `call`. Between the first and the last, no hook runs. */

/* Fails wherever a factory is not allowed. After HASA_OK, end with hasa_birth_cancel or hasa_birth_finish. */
HasaResult hasa_birth_begin(HasaWorld *world, HasaBirth *birth, const char *call);
/* Places an entity without its declared children. It is alive at once and has its handle. NULL for `def` takes the
 * type's defaults, and for `common` the def's. Write its fields in place, and the rest through builder/attributes.h. */
HasaResult hasa_birth_add(HasaWorld *world, const HasaBirth *birth, HasaType type, const void *def, const void *common,
                          HasaRow *row);
/* Places the declared children of one that was just added, and theirs. */
HasaResult hasa_add_children(HasaWorld *world, const HasaBirth *birth, HasaRow parent);
/* Takes the entities away again. Add-ons hear only that the tied ones are freed. */
void hasa_birth_cancel(HasaWorld *world, const HasaBirth *birth);
/* Sets links, tells the add-ons, runs the hooks and settles. After HASA_REFUSED all of the entities are destroyed. Any
 * other result is that of the settling, which waits if the caller has entered the world. */
HasaResult hasa_birth_finish(HasaWorld *world, const HasaBirth *birth);

/* For the core and for builders */

/* The position of the state that a def names, or of the type's initial one for none. Reports one that the type lacks,
 * and gives HASA_NOT_FOUND. */
uint32_t hasa_def_state(HasaWorld *world, HasaType type, const void *def, const char *call);
/* Reports, as a failure to make a `type`, that `count` more entities would pass the limit. */
HasaResult hasa_check_population(HasaWorld *world, HasaType type, size_t count, const char *call);
/* Makes room for `count` more entities of a type, without their children, within the limit. Reports a failure. */
HasaResult hasa_make_room(HasaWorld *world, HasaType type, size_t count, const char *call);
/* The same with their children. */
HasaResult hasa_reserve_for(HasaWorld *world, HasaType type, size_t count, const char *call);
/* Gives a row that was just taken the values and switches of a def; with NULL for `common`, the common fields are left
 * out. A failure is reported, and frees the row. */
HasaResult hasa_fill_row(HasaWorld *world, HasaRow row, const void *def, const void *common, const char *call);
/* Checks a type and a def, makes room, and takes and fills a row. NULL is as in hasa_birth_add. Reports a failure. */
HasaResult hasa_prepare_row(HasaWorld *world, const char *call, HasaType type, const void *def, const void *common,
                            HasaRow *row, uint32_t *state);
/* Makes a hollow entity of a filled row, and adds it to the newborns. There is room for both. */
uint32_t hasa_place_row(HasaWorld *world, HasaRow row, uint32_t state);
bool hasa_reserve_newborns(HasaWorld *world, size_t count);

/* Sets the reason for the hooks that follow, and whether they may change the world. */
void hasa_set_reason(HasaWorld *world, HasaReason reason);

/* A factory's hooks run between these two, and then it leaves the world. */
static inline void hasa_begin_factory(HasaWorld *world)
{
    hasa_enter(world);
    world->head.factories++;
}

static inline void hasa_end_factory(HasaWorld *world)
{
    if (--world->head.factories == 0)
        world->modes &= ~(uint32_t)HASA_MODE_TOO_DEEP;
}

/* Has loops visit an entity whose hooks have run. One that is made outside any method or hook has nothing to wait for.
 */
HASA_ALWAYS_INLINE void hasa_list_newborn(HasaWorld *world, HasaRow row, uint32_t index)
{
    if (HASA_UNLIKELY(!hasa_is_living(world, index)))
        return;
    if (world->head.depth == 1) {
        hasa_row_put(row, HASA_WORD_LISTED, true);
        world->head.changes++;
    } else {
        hasa_push_waiting(world, index);
    }
}

/* These run hooks, so the caller has entered the world. */

/* Creates a part that holds `component`, its ancestors first. If one refuses, or the entity is destroyed, it stops.
 * Gives the component as far as which it was created: 0 for none of it. */
HasaTrait hasa_create_part(HasaWorld *world, HasaRow row, size_t part, HasaTrait component);
/* Creates the parts of a hollow entity, but for those that `kept` marks, which may be NULL. After a refusal, which is
 * reported, the entity is doomed and its parts are destroyed. */
HasaResult hasa_create_entity(HasaWorld *world, const HasaBirth *birth, HasaRow row, const HasaPartSet *kept);
/* Activates the parts of an entity that was just created. */
void hasa_activate_entity(HasaWorld *world, const HasaBirth *birth, HasaRow row, const HasaPartSet *kept);
/* Creates and activates a birth's entities, and takes them off the newborns. If `head` is a row, it goes first, and
 * the others are its declared children. */
HasaResult hasa_bring_to_life(HasaWorld *world, const HasaBirth *birth, HasaRow head, const HasaPartSet *kept);

#endif
