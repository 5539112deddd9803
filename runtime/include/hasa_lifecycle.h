/* For generated code and the runtime only: the rules of activation, written once over masks of parts.
 *
 * Each row has two masks. A part is `activated` from its `activate` hook to its `deactivate` hook. It is `blocked` if
 * it is switched off, is an empty slot, fails its conditions or is being restarted. It is wanted if it suits the state
 * and is not blocked, and it is active exactly when it is both activated and wanted. Settling deactivates the activated
 * parts that are not wanted, and then activates the wanted parts that are not activated.
 *
 * These functions are compiled in two ways. With a NULL plan they loop over a mask's bits and find hooks in the tables:
 * that serves every type. Generated code calls them with the constant plan of a type that has few parts, and the
 * compiler makes straight code of that, with the hooks inside. */
#ifndef HASA_LIFECYCLE_H
#define HASA_LIFECYCLE_H

#include "hasa_storage.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A bank is the parts that one mask covers. A type with a plan has one bank of at most HASA_PLAN_PARTS, and its row's
 * two masks are the halves of a uint16_t. Any other row has a uint64_t for each bank. */
enum { HASA_BANK_PARTS = 32, HASA_PLAN_PARTS = 8 };

struct HasaBank {
    bool has_plan;
    uint32_t on_activate; /* those that have, or as slots could have, the hook */
    uint32_t on_deactivate;
    uint32_t on_create;
    uint32_t on_destroy;
    uint32_t slots;
    uint32_t stateful;    /* those that some state rules out */
    uint32_t conditional; /* those that depend on a condition */
    uint32_t blocked_at_birth;
    uint32_t disabled_at_birth;
    uint32_t suits[64]; /* by the position of a state */
};

/* All but the first run hooks, and all but the first and `change` need a caller that has entered the world. Where a
 * hook changes the entity, which then waits to settle again, `start` and `reconcile` stop and give the position after
 * that hook's part. Otherwise they give 0. */
struct HasaLifecycle {
    /* Gives a row the values, slots, switches and links of a def. NULL for `common` zeroes the common fields. */
    void (*fill)(HasaWorld *world, HasaRow row, const void *def, const void *common);
    /* Fills a new entity's row, and activates its parts. */
    size_t (*start)(HasaWorld *world, HasaRow row, HasaEntity entity, const void *def, const void *common);
    size_t (*reconcile)(HasaWorld *world, HasaRow row, HasaEntity entity);
    /* Follows a change between the states at two positions. In a method, hook or defer scope it runs no hook. */
    HasaResult (*change)(HasaWorld *world, HasaRow row, HasaEntity entity, uint32_t from, uint32_t to);
    /* Deactivates and destroys the parts of a doomed entity that is not hollow, and clears its bits. */
    void (*end)(HasaWorld *world, HasaRow row, HasaEntity entity);
};

/* Types share a plan if their parts have the same components, and depend on the state alike. */
typedef struct HasaPlan {
    const HasaPartInfo *parts;
    size_t part_count;
    const HasaComponentInfo *components;
    size_t common_size;
    bool has_links;        /* counting all that the slots accept */
    bool slots_have_hooks; /* the same */
} HasaPlan;

/* One entity, and the bank that is being worked on. Parts are counted from the start of that bank. */
typedef struct HasaActor {
    const HasaPlan *plan;
    HasaWorld *world;
    HasaRow row;
    HasaEntity entity;
    uint64_t *words;
    uint64_t bit;
    size_t bank;
    uint32_t activated, blocked; /* only a hook that changes the entity can make these out of date */
    uint32_t leaving;
    size_t stopped_at;
} HasaActor;

/* Sets every link of an entity, after it has been placed or moved or a slot has changed. */
void hasa_wire(const HasaWorld *world, HasaRow row);

/* Calls step(actor, part) for each of `parts`, until one gives false. For a plan the calls are written out, because a
 * hook is inlined only if it is known before loops are unrolled. */
#define HASA_ONE_PART(step, actor, parts, part) \
    ((part) >= (actor)->plan->part_count || !((parts) >> (part)&1) || step(actor, part))
#define HASA_FOUR_PARTS(step, actor, parts, a, b, c, d)                              \
    (HASA_ONE_PART(step, actor, parts, a) && HASA_ONE_PART(step, actor, parts, b) && \
     HASA_ONE_PART(step, actor, parts, c) && HASA_ONE_PART(step, actor, parts, d))
#define HASA_FORWARDS(step, actor, parts)                                                                             \
    do {                                                                                                              \
        uint32_t left = (parts);                                                                                      \
        if ((actor)->plan)                                                                                            \
            (void)(HASA_FOUR_PARTS(step, actor, left, 0, 1, 2, 3) && HASA_FOUR_PARTS(step, actor, left, 4, 5, 6, 7)); \
        else                                                                                                          \
            while (left && step(actor, hasa_lowest_bit(left)))                                                        \
                left &= left - 1;                                                                                     \
    } while (0)
#define HASA_BACKWARDS(step, actor, parts)                                                                            \
    do {                                                                                                              \
        uint32_t left = (parts);                                                                                      \
        if ((actor)->plan)                                                                                            \
            (void)(HASA_FOUR_PARTS(step, actor, left, 7, 6, 5, 4) && HASA_FOUR_PARTS(step, actor, left, 3, 2, 1, 0)); \
        else                                                                                                          \
            while (left && step(actor, hasa_highest_bit(left)))                                                       \
                left ^= UINT32_C(1) << hasa_highest_bit(left);                                                        \
    } while (0)

/* The actor and its masks */

HASA_ALWAYS_INLINE HasaActor hasa_actor(const HasaPlan *plan, HasaWorld *world, HasaRow row, HasaEntity entity)
{
    size_t stride = plan ? hasa_stride(plan->part_count) : row.chunk->stride;
    uint64_t *words = row.chunk->words + row.number / HASA_WORD_ROWS * stride;
    HasaActor actor = {plan, world, row, entity, words, hasa_bit(row), 0, 0, 0, 0, 0};
    return actor;
}

HASA_ALWAYS_INLINE size_t hasa_bank_count(const HasaActor *actor)
{
    return actor->plan ? 1 : actor->row.chunk->bank_count;
}

HASA_ALWAYS_INLINE const HasaBank *hasa_bank(const HasaActor *actor)
{
    return &actor->row.chunk->banks[actor->bank];
}

HASA_ALWAYS_INLINE void hasa_load_masks(HasaActor *actor, size_t bank)
{
    const HasaChunk *chunk = actor->row.chunk;
    actor->bank = bank;
    if (actor->plan || chunk->banks->has_plan) {
        uint32_t both = ((const uint16_t *)chunk->part_masks)[actor->row.number];
        actor->activated = both & UINT8_MAX;
        actor->blocked = both >> HASA_PLAN_PARTS;
    } else {
        uint64_t both = ((const uint64_t *)chunk->part_masks)[actor->row.number * chunk->bank_count + bank];
        actor->activated = (uint32_t)both;
        actor->blocked = (uint32_t)(both >> HASA_BANK_PARTS);
    }
}

HASA_ALWAYS_INLINE void hasa_store_masks(const HasaActor *actor)
{
    const HasaChunk *chunk = actor->row.chunk;
    if (actor->plan || chunk->banks->has_plan)
        ((uint16_t *)chunk->part_masks)[actor->row.number] =
            (uint16_t)(actor->blocked << HASA_PLAN_PARTS | actor->activated);
    else
        ((uint64_t *)chunk->part_masks)[actor->row.number * chunk->bank_count + actor->bank] =
            (uint64_t)actor->blocked << HASA_BANK_PARTS | actor->activated;
}

HASA_ALWAYS_INLINE uint32_t hasa_wanted(const HasaActor *actor, uint32_t state)
{
    return hasa_bank(actor)->suits[state] & ~actor->blocked;
}

HASA_ALWAYS_INLINE HasaIndexEntry hasa_actor_entry(const HasaActor *actor)
{
    return hasa_head(actor->world)->entries[hasa_index(actor->entity)];
}

/* Hooks */

typedef enum HasaHookKind { HASA_ON_ACTIVATE, HASA_ON_DEACTIVATE, HASA_ON_DESTROY } HasaHookKind;

/* NULL if the part has none. */
HASA_ALWAYS_INLINE HasaHook hasa_hook_of(const HasaActor *actor, size_t part, HasaHookKind kind)
{
    const HasaPlan *plan = actor->plan;
    const HasaComponentInfo *component;
    if (plan && !plan->parts[part].slot)
        component = &plan->components[plan->parts[part].component];
    else if (plan && !plan->slots_have_hooks)
        return NULL;
    else
        component = &hasa_head(actor->world)
                         ->schema->components[hasa_component_of(actor->row, actor->bank * HASA_BANK_PARTS + part)];
    return kind == HASA_ON_ACTIVATE     ? component->activate
           : kind == HASA_ON_DEACTIVATE ? component->deactivate
                                        : component->destroy;
}

HASA_ALWAYS_INLINE HasaSelf hasa_self(HasaWorld *world, HasaRow row, HasaEntity entity, size_t part, size_t common_size)
{
    const HasaColumn *column = hasa_column(row.chunk, part);
    HasaSelf self = {world,         entity,           column->name, hasa_row_common(row, common_size), row.chunk->props,
                     column->props, column->component};
    return self;
}

HASA_ALWAYS_INLINE void hasa_call_hook(const HasaActor *actor, size_t part, HasaHook hook)
{
    size_t position = actor->bank * HASA_BANK_PARTS + part;
    size_t common_size = actor->plan ? actor->plan->common_size : hasa_head(actor->world)->schema->common.size;
    HasaSelf self = hasa_self(actor->world, actor->row, actor->entity, position, common_size);
    const HasaFrame *outer = HASA_CALL_OUT(actor->world);
    hook(hasa_cell(actor->row, position), &self);
    hasa_call_returned(actor->world, outer);
}

/* For a living entity. Gives whether the hook left it alone. */
HASA_ALWAYS_INLINE bool hasa_act(HasaActor *actor, size_t part, HasaHook hook)
{
    hasa_store_masks(actor);
    hasa_call_hook(actor, part, hook);
    if (HASA_LIKELY(!(hasa_actor_entry(actor) & (HASA_ENTRY_QUEUED | HASA_ENTRY_DOOMED))))
        return true;
    actor->stopped_at = actor->bank * HASA_BANK_PARTS + part + 1;
    return false;
}

HASA_ALWAYS_INLINE void hasa_begin_departure(HasaWorld *world, HasaDeparture *departure, HasaEntity entity)
{
    departure->index = hasa_index(entity);
    departure->outer = hasa_head(world)->departure;
    hasa_edit_head(world)->departure = departure;
}

HASA_ALWAYS_INLINE void hasa_end_departure(HasaWorld *world, const HasaDeparture *departure)
{
    hasa_edit_head(world)->departure = departure->outer;
}

/* Steps */

HASA_ALWAYS_INLINE bool hasa_flip_active(HasaActor *actor, size_t part)
{
    actor->words[HASA_WORD_ACTIVE + actor->bank * HASA_BANK_PARTS + part] ^= actor->bit;
    return true;
}

HASA_ALWAYS_INLINE bool hasa_turn_on(HasaActor *actor, size_t part)
{
    hasa_flip_active(actor, part);
    actor->activated |= UINT32_C(1) << part;
    bool may_have = actor->plan || hasa_bank(actor)->on_activate >> part & 1;
    HasaHook hook = may_have ? hasa_hook_of(actor, part, HASA_ON_ACTIVATE) : NULL;
    return !hook || hasa_act(actor, part, hook);
}

/* The later parts that leave have left, those without hooks included. */
HASA_ALWAYS_INLINE bool hasa_turn_off(HasaActor *actor, size_t part)
{
    HasaHook hook = hasa_hook_of(actor, part, HASA_ON_DEACTIVATE);
    if (!hook)
        return true;
    actor->activated &= ~(actor->leaving & UINT32_MAX << part);
    HasaDeparture departure;
    hasa_begin_departure(actor->world, &departure, actor->entity);
    bool undisturbed = hasa_act(actor, part, hook);
    hasa_end_departure(actor->world, &departure);
    return undisturbed;
}

/* Nothing can change a doomed entity, so these two need not keep its masks or look again. */
HASA_ALWAYS_INLINE bool hasa_deactivate_doomed(HasaActor *actor, size_t part)
{
    HasaHook hook = hasa_hook_of(actor, part, HASA_ON_DEACTIVATE);
    if (hook)
        hasa_call_hook(actor, part, hook);
    return true;
}

HASA_ALWAYS_INLINE bool hasa_destroy_doomed(HasaActor *actor, size_t part)
{
    HasaHook hook = hasa_hook_of(actor, part, HASA_ON_DESTROY);
    if (hook)
        hasa_call_hook(actor, part, hook);
    return true;
}

/* Whole changes. `among` is the parts that can be concerned, which lets the compiler leave a plan's others out. */

HASA_ALWAYS_INLINE void hasa_deactivate_unwanted(HasaActor *actor, uint32_t state, uint32_t among)
{
    for (size_t bank = hasa_bank_count(actor); bank--;) {
        hasa_load_masks(actor, bank);
        actor->leaving = actor->activated & ~hasa_wanted(actor, state) & among;
        if (!actor->leaving)
            continue;
        HASA_BACKWARDS(hasa_turn_off, actor, actor->leaving & (actor->plan ? among : hasa_bank(actor)->on_deactivate));
        if (actor->stopped_at)
            return;
        actor->activated &= ~actor->leaving;
        hasa_store_masks(actor);
    }
}

/* The masks of the first bank are loaded. */
HASA_ALWAYS_INLINE void hasa_activate_wanted(HasaActor *actor, uint32_t state, uint32_t among)
{
    for (;;) {
        HASA_FORWARDS(hasa_turn_on, actor, hasa_wanted(actor, state) & ~actor->activated & among);
        if (actor->stopped_at)
            return;
        hasa_store_masks(actor);
        if (actor->bank + 1 == hasa_bank_count(actor))
            return;
        hasa_load_masks(actor, actor->bank + 1);
    }
}

HASA_ALWAYS_INLINE size_t hasa_reconcile_among(HasaActor *actor, uint32_t state, uint32_t among)
{
    hasa_deactivate_unwanted(actor, state, among);
    if (!actor->stopped_at)
        hasa_activate_wanted(actor, state, among);
    return actor->stopped_at;
}

HASA_ALWAYS_INLINE size_t hasa_reconcile_life(const HasaPlan *plan, HasaWorld *world, HasaRow row, HasaEntity entity)
{
    HasaActor actor = hasa_actor(plan, world, row, entity);
    return hasa_reconcile_among(&actor, hasa_state_position(hasa_actor_entry(&actor)), UINT32_MAX);
}

HASA_ALWAYS_INLINE bool hasa_note_stateful(HasaActor *actor, size_t part)
{
    actor->leaving |= (uint32_t)(actor->plan->parts[part].inactive_in != 0) << part;
    return true;
}

HASA_ALWAYS_INLINE HasaResult hasa_change_life(const HasaPlan *plan, HasaWorld *world, HasaRow row, HasaEntity entity,
                                               uint32_t from, uint32_t to)
{
    HasaActor actor = hasa_actor(plan, world, row, entity);
    if (plan)
        HASA_FORWARDS(hasa_note_stateful, &actor, UINT32_MAX);
    const uint32_t among = plan ? actor.leaving : UINT32_MAX;
    for (size_t bank = 0; bank < hasa_bank_count(&actor); bank++) {
        hasa_load_masks(&actor, bank);
        uint32_t changed = hasa_wanted(&actor, from) ^ hasa_wanted(&actor, to);
        HASA_FORWARDS(hasa_flip_active, &actor, changed & actor.activated & among);
    }
    if (hasa_head(world)->depth)
        return HASA_OK;
    hasa_enter(world);
    hasa_reconcile_among(&actor, to, among);
    return hasa_leave(world);
}

HASA_ALWAYS_INLINE void hasa_end_life(const HasaPlan *plan, HasaWorld *world, HasaRow row, HasaEntity entity)
{
    HasaActor actor = hasa_actor(plan, world, row, entity);
    HasaDeparture departure;
    actor.words[HASA_WORD_LISTED] &= ~actor.bit;
    hasa_begin_departure(world, &departure, entity);
    for (size_t bank = hasa_bank_count(&actor); bank--;) {
        hasa_load_masks(&actor, bank);
        uint32_t hooked = plan ? UINT32_MAX : hasa_bank(&actor)->on_deactivate;
        HASA_BACKWARDS(hasa_deactivate_doomed, &actor, actor.activated & hooked);
    }
    for (actor.bank = hasa_bank_count(&actor); actor.bank--;)
        HASA_BACKWARDS(hasa_destroy_doomed, &actor, plan ? UINT32_MAX : hasa_bank(&actor)->on_destroy);
    hasa_end_departure(world, &departure);
    const size_t stride = plan ? hasa_stride(plan->part_count) : row.chunk->stride;
    for (size_t word = HASA_WORD_ASLEEP; word < stride; word++)
        actor.words[word] &= ~actor.bit;
}

/* Filling, for a plan. The runtime has its own loop, over sizes that it has worked out. */

HASA_ALWAYS_INLINE void hasa_fill_part(const HasaPlan *plan, HasaRow row, const void *def, size_t part)
{
    if (part >= plan->part_count)
        return;
    const HasaPartInfo *info = &plan->parts[part];
    const HasaColumn *column = hasa_column(row.chunk, part);
    size_t size = plan->components[info->component].size;
    if (info->def_offset)
        memcpy(column->cells + row.number * (info->slot ? column->size : size),
               (const unsigned char *)def + info->def_offset, size);
    if (info->slot)
        column->occupants[row.number] = info->component;
}

HASA_ALWAYS_INLINE void hasa_fill_life(const HasaPlan *plan, HasaWorld *world, HasaRow row, const void *def,
                                       const void *common)
{
    if (common)
        memcpy(hasa_row_common(row, plan->common_size), common, plan->common_size);
    else
        memset(hasa_row_common(row, plan->common_size), 0, plan->common_size);
    hasa_fill_part(plan, row, def, 0), hasa_fill_part(plan, row, def, 1), hasa_fill_part(plan, row, def, 2);
    hasa_fill_part(plan, row, def, 3), hasa_fill_part(plan, row, def, 4), hasa_fill_part(plan, row, def, 5);
    hasa_fill_part(plan, row, def, 6), hasa_fill_part(plan, row, def, 7);
    row.chunk->disabled[row.number] = (unsigned char)row.chunk->banks->disabled_at_birth;
    ((uint16_t *)row.chunk->part_masks)[row.number] = (uint16_t)(row.chunk->banks->blocked_at_birth << HASA_PLAN_PARTS);
    if (plan->has_links)
        hasa_wire(world, row);
}

/* With a NULL plan the row is filled already. */
HASA_ALWAYS_INLINE size_t hasa_start_life(const HasaPlan *plan, HasaWorld *world, HasaRow row, HasaEntity entity,
                                          const void *def, const void *common)
{
    HASA_ASSUME(common);
    if (plan)
        hasa_fill_life(plan, world, row, def, common);
    HasaActor actor = hasa_actor(plan, world, row, entity);
    actor.blocked = row.chunk->banks->blocked_at_birth;
    hasa_activate_wanted(&actor, hasa_state_position(hasa_actor_entry(&actor)), UINT32_MAX);
    return actor.stopped_at;
}

#ifdef __cplusplus
}
#endif

#endif
