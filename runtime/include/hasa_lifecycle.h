/* For generated code and the runtime only: the rules of activation, written once over masks of parts.
 *
 * Each row has two masks. A part is `activated` from its `activate` hook to its `deactivate` hook. It is `blocked` if
 * it is switched off, is an empty slot, fails its conditions or is being restarted. It is wanted if it suits the state
 * and is not blocked, and it is active exactly when it is both activated and wanted. Settling deactivates the activated
 * parts that are not wanted, and then activates the wanted parts that are not activated.
 *
 * These functions are compiled in two ways. With a plan that lists no parts they loop over a mask's bits and find hooks
 * in the tables: that serves every type. Generated code calls them with the constant plan of a type that has few parts,
 * and the compiler makes straight code of that, with the hooks inside. */
#ifndef HASA_LIFECYCLE_H
#define HASA_LIFECYCLE_H

#include "hasa_storage.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A bank is the parts that one mask covers. A row has two uint32_t for each bank; but a small type, which has a
 * generated plan and few parts, keeps both masks in one uint16_t. A type with a generated plan has one bank. */
enum { HASA_BANK_PARTS = 32, HASA_SMALL_PARTS = 8, HASA_PLAN_HOOKED = 8 };

struct HasaBank {
    bool is_small;        /* the type has a generated plan */
    uint32_t on_activate; /* those that have, or as slots could have, the hook */
    uint32_t on_deactivate;
    uint32_t on_create;
    uint32_t on_destroy;
    uint32_t slots;
    uint32_t keep;
    uint32_t stateful;    /* those that some state rules out */
    uint32_t conditional; /* those that depend on a condition */
    uint32_t blocked_at_birth;
    uint32_t disabled_at_birth;
    uint32_t suits[64]; /* by the position of a state */
};

/* What follows the `destroy` hooks. */
typedef HasaResult HasaAfterEnd(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index);

/* An entity is passed as its chunk, entry and index, from which each of these works out only what it needs. All but
 * the first run hooks. */
struct HasaLifecycle {
    /* Gives a row the values, slots, switches and links of a def. NULL for `common` zeroes the common fields. */
    void (*fill)(HasaWorld *world, HasaRow row, const void *def, const void *common);
    /* The rest of a factory that has entered the world and counted itself: it fills a new entity's row, activates its
     * parts and leaves. */
    HasaEntity (*start)(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index, const void *def,
                        const void *common);
    /* Follows a change of state outside any method, hook or defer scope. */
    HasaResult (*change)(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index);
    /* For the rest the caller has entered the world. This one settles an entity, and with `lists` has loops visit
     * it. If a hook changes it, so that it waits again, this stops and gives the position after that hook's part. */
    size_t (*reconcile)(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index, bool lists);
    /* Deactivates those of one bank's activated parts that are in `among`, whatever the hooks do. */
    void (*deactivate)(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index, size_t bank,
                       uint32_t among);
    /* Deactivates and destroys the parts of a doomed entity that is not hollow, and clears its bits. */
    HasaResult (*end)(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index, HasaAfterEnd *then);
    const struct HasaPlan *plan;
};

/* For the types that have no generated plan: those of one bank, and those of more. */
extern const HasaLifecycle hasa_general_lifecycle, hasa_banked_lifecycle;

/* What the compiler may take as constant. Types share a plan if their parts have the same components and depend on the
 * state alike. */
typedef struct HasaPlan {
    const HasaPartInfo *parts; /* NULL in the runtime's own plans, which say only what follows */
    bool has_banks;            /* there may be more than one */
    size_t part_count;
    size_t condition_count;
    const HasaComponentInfo *components;
    size_t common_size;
    bool has_links;    /* counting all that the slots accept */
    uint32_t stateful; /* as in a bank */
    size_t hooked_count;
    uint8_t hooked[HASA_PLAN_HOOKED]; /* the parts that have, or as slots could have, a hook besides `create` */
} HasaPlan;

/* One entity, and the bank that is being worked on. Parts are counted from the start of that bank. */
typedef struct HasaActor {
    const HasaPlan *plan;
    bool is_small;
    HasaWorld *world;
    HasaRow row;
    HasaIndexEntry entry;
    uint32_t index;
    uint64_t *words;
    uint64_t bit;
    size_t bank;
    uint32_t activated, blocked; /* only a hook that changes the entity can make these out of date */
    uint32_t changing;           /* the parts that are leaving, or arriving */
    size_t next;                 /* where the steps that have been taken end */
    size_t stopped_at;
} HasaActor;

/* The `fill` of a type that has no generated plan. */
void hasa_fill_by_tables(HasaWorld *world, HasaRow row, const void *def, const void *common);
/* Sets every link of an entity, after it has been placed or moved or a slot has changed. */
void hasa_wire(const HasaWorld *world, HasaRow row);
/* Ends `start` where something waits to settle. `stopped_at` is as `reconcile` gives it. */
HasaEntity hasa_finish_start(HasaWorld *world, HasaIndexEntry entry, uint32_t index, size_t stopped_at);

/* Calls step(actor, part) for those in `mask` that may have a hook, until one gives false. For a generated plan the
 * calls are written out, because a hook is inlined only if it is known before loops are unrolled. */
#define HASA_ONE_HOOKED(step, actor, mask, n)                                           \
    ((n) >= (actor)->plan->hooked_count || !((mask) >> (actor)->plan->hooked[n] & 1) || \
     step(actor, (actor)->plan->hooked[n]))
#define HASA_FOUR_HOOKED(step, actor, mask, a, b, c, d)                                \
    (HASA_ONE_HOOKED(step, actor, mask, a) && HASA_ONE_HOOKED(step, actor, mask, b) && \
     HASA_ONE_HOOKED(step, actor, mask, c) && HASA_ONE_HOOKED(step, actor, mask, d))
#define HASA_FORWARDS(step, actor, mask, hooks)                                                \
    do {                                                                                       \
        uint32_t left = (mask);                                                                \
        if ((actor)->plan->parts)                                                              \
            (void)(HASA_FOUR_HOOKED(step, actor, left, 0, 1, 2, 3) &&                          \
                   HASA_FOUR_HOOKED(step, actor, left, 4, 5, 6, 7));                           \
        else                                                                                   \
            for (left &= hasa_bank(actor)->hooks; left && step(actor, hasa_lowest_bit(left));) \
                left &= left - 1;                                                              \
    } while (0)
#define HASA_BACKWARDS(step, actor, mask, hooks)                                                \
    do {                                                                                        \
        uint32_t left = (mask);                                                                 \
        if ((actor)->plan->parts)                                                               \
            (void)(HASA_FOUR_HOOKED(step, actor, left, 7, 6, 5, 4) &&                           \
                   HASA_FOUR_HOOKED(step, actor, left, 3, 2, 1, 0));                            \
        else                                                                                    \
            for (left &= hasa_bank(actor)->hooks; left && step(actor, hasa_highest_bit(left));) \
                left ^= UINT32_C(1) << hasa_highest_bit(left);                                  \
    } while (0)

/* The actor and its masks */

HASA_ALWAYS_INLINE bool hasa_is_small(const HasaPlan *plan)
{
    return plan->parts && plan->part_count <= HASA_SMALL_PARTS;
}

HASA_ALWAYS_INLINE HasaActor hasa_actor(const HasaPlan *plan, HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry,
                                        uint32_t index)
{
    HasaRow row = {chunk, hasa_number_in_chunk(entry)};
    size_t stride = plan->parts ? hasa_stride(plan->part_count) : chunk->stride;
    uint64_t *words = chunk->words + row.number / HASA_WORD_ROWS * stride;
    HasaActor actor = {plan, hasa_is_small(plan), world, row, entry, index, words, hasa_bit(row), 0, 0, 0, 0, 0, 0};
    return actor;
}

HASA_ALWAYS_INLINE size_t hasa_bank_count(const HasaActor *actor)
{
    return actor->plan->has_banks ? actor->row.chunk->bank_count : 1;
}

HASA_ALWAYS_INLINE const HasaBank *hasa_bank(const HasaActor *actor)
{
    return &actor->row.chunk->banks[actor->bank];
}

HASA_ALWAYS_INLINE void hasa_load_masks(HasaActor *actor, size_t bank)
{
    const void *masks = actor->row.chunk->part_masks;
    actor->bank = bank;
    if (actor->is_small) {
        uint32_t both = ((const uint16_t *)masks)[actor->row.number];
        actor->activated = both & UINT8_MAX;
        actor->blocked = both >> HASA_SMALL_PARTS;
    } else {
        const uint32_t *pair = (const uint32_t *)masks + (actor->row.number * hasa_bank_count(actor) + bank) * 2;
        actor->activated = pair[0];
        actor->blocked = pair[1];
    }
}

HASA_ALWAYS_INLINE void hasa_store_masks(const HasaActor *actor)
{
    void *masks = actor->row.chunk->part_masks;
    if (actor->is_small) {
        ((uint16_t *)masks)[actor->row.number] = (uint16_t)(actor->blocked << HASA_SMALL_PARTS | actor->activated);
    } else {
        uint32_t *pair = (uint32_t *)masks + (actor->row.number * hasa_bank_count(actor) + actor->bank) * 2;
        pair[0] = actor->activated;
        pair[1] = actor->blocked;
    }
}

HASA_ALWAYS_INLINE uint32_t hasa_wanted(const HasaActor *actor)
{
    return hasa_bank(actor)->suits[hasa_state_position(actor->entry)] & ~actor->blocked;
}

/* Hooks */

typedef enum HasaHookKind { HASA_ON_ACTIVATE, HASA_ON_DEACTIVATE, HASA_ON_DESTROY } HasaHookKind;

/* NULL if the part has none. */
HASA_ALWAYS_INLINE HasaHook hasa_hook_of(const HasaActor *actor, size_t part, HasaHookKind kind)
{
    const HasaPlan *plan = actor->plan;
    const HasaComponentInfo *component;
    if (plan->parts && !plan->parts[part].slot)
        component = &plan->components[plan->parts[part].component];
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
    size_t common_size = actor->plan->parts ? actor->plan->common_size : hasa_head(actor->world)->schema->common.size;
    HasaSelf self = hasa_self(actor->world, actor->row, hasa_handle(actor->entry, actor->index), position, common_size);
    hook(hasa_cell(actor->row, position), &self);
}

/* For a living entity. Gives whether the hook left it alone. Where the compiler sees that a hook changes nothing, the
 * test of `changes` lets it drop all that is around the call. */
HASA_ALWAYS_INLINE bool hasa_act(HasaActor *actor, size_t part, HasaHook hook)
{
    const HasaWorldHead *head = hasa_head(actor->world);
    const uint64_t changes = head->changes;
    hasa_store_masks(actor);
    hasa_call_hook(actor, part, hook);
    if (HASA_LIKELY((actor->plan->parts && changes == head->changes) ||
                    !(head->entries[actor->index] & (HASA_ENTRY_QUEUED | HASA_ENTRY_DOOMED))))
        return true;
    actor->stopped_at = actor->bank * HASA_BANK_PARTS + part + 1;
    return false;
}

HASA_ALWAYS_INLINE void hasa_begin_departure(HasaWorld *world, HasaDeparture *departure, uint32_t index)
{
    departure->index = index;
    departure->outer = hasa_head(world)->departure;
    hasa_edit_head(world)->departure = departure;
}

HASA_ALWAYS_INLINE void hasa_end_departure(HasaWorld *world, const HasaDeparture *departure)
{
    hasa_edit_head(world)->departure = departure->outer;
}

/* Steps */

HASA_ALWAYS_INLINE uint32_t hasa_parts_below(size_t end)
{
    return (uint32_t)((UINT64_C(1) << end) - 1);
}

/* Flips the `active` bits of those in `mask` from the part `first` to just before `end`. */
HASA_ALWAYS_INLINE void hasa_flip_between(const HasaActor *actor, uint32_t mask, size_t first, size_t end)
{
    uint64_t *active = actor->words + HASA_WORD_ACTIVE + actor->bank * HASA_BANK_PARTS;
    if (actor->plan->parts) {
        HASA_FULLY_UNROLLED
        for (size_t part = first; part < end; part++)
            if (mask >> part & 1)
                active[part] ^= actor->bit;
    } else {
        for (uint64_t left = mask & hasa_parts_below(end) & ~hasa_parts_below(first); left; left &= left - 1)
            active[hasa_lowest_bit(left)] ^= actor->bit;
    }
}

HASA_ALWAYS_INLINE size_t hasa_bank_end(const HasaActor *actor)
{
    return actor->plan->parts ? actor->plan->part_count : (size_t)HASA_BANK_PARTS;
}

HASA_ALWAYS_INLINE void hasa_flip_active(const HasaActor *actor, uint32_t mask)
{
    hasa_flip_between(actor, mask, 0, hasa_bank_end(actor));
}

/* The parts that have no hook are brought up to date only for a hook to see, here and in the next step. */
HASA_ALWAYS_INLINE bool hasa_turn_on(HasaActor *actor, size_t part)
{
    hasa_flip_between(actor, actor->changing, actor->next, part + 1);
    actor->next = part + 1;
    HasaHook hook = hasa_hook_of(actor, part, HASA_ON_ACTIVATE);
    if (!hook || (actor->plan->parts && !(actor->changing >> part & 1)))
        return true;
    actor->activated |= actor->changing & hasa_parts_below(part + 1);
    return hasa_act(actor, part, hook);
}

HASA_ALWAYS_INLINE bool hasa_turn_off(HasaActor *actor, size_t part)
{
    HasaHook hook = hasa_hook_of(actor, part, HASA_ON_DEACTIVATE);
    if (!hook)
        return true;
    actor->activated &= ~(actor->changing & UINT32_MAX << part);
    return hasa_act(actor, part, hook);
}

/* For a part that is wanted still, and so is active until its turn. `next` comes down from the end. A hook can block
 * parts, but cannot activate one. */
HASA_ALWAYS_INLINE bool hasa_withdraw(HasaActor *actor, size_t part)
{
    const uint32_t leaving = actor->activated & actor->changing & ~hasa_parts_below(part);
    hasa_flip_between(actor, leaving & hasa_wanted(actor), part, actor->next);
    actor->next = part;
    actor->activated ^= leaving;
    HasaHook hook = hasa_hook_of(actor, part, HASA_ON_DEACTIVATE);
    if (hook && leaving >> part & 1) {
        hasa_store_masks(actor);
        hasa_call_hook(actor, part, hook);
        hasa_load_masks(actor, actor->bank);
    }
    return true;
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

/* Whole changes. `among` is the parts that can be concerned, which lets the compiler leave a plan's others out. With
 * one bank the caller has loaded the masks, and stores them unless a hook stopped the change. */

HASA_ALWAYS_INLINE void hasa_deactivate_unwanted(HasaActor *actor, uint32_t among)
{
    for (size_t bank = hasa_bank_count(actor); bank-- && !actor->stopped_at;) {
        if (actor->plan->has_banks)
            hasa_load_masks(actor, bank);
        const uint32_t staying = actor->activated & hasa_wanted(actor);
        actor->changing = actor->activated ^ staying;
        if (actor->changing & among) {
            HasaDeparture departure;
            hasa_begin_departure(actor->world, &departure, actor->index);
            HASA_BACKWARDS(hasa_turn_off, actor, actor->changing & among, on_deactivate);
            hasa_end_departure(actor->world, &departure);
        }
        actor->activated = staying;
        if (actor->plan->has_banks && !actor->stopped_at)
            hasa_store_masks(actor);
    }
}

HASA_ALWAYS_INLINE void hasa_activate_wanted(HasaActor *actor, uint32_t among)
{
    for (size_t bank = 0; bank < hasa_bank_count(actor) && !actor->stopped_at; bank++) {
        if (actor->plan->has_banks)
            hasa_load_masks(actor, bank);
        const uint32_t wanted = hasa_wanted(actor);
        actor->changing = wanted & ~actor->activated & among;
        actor->next = 0;
        /* Taking every step of a generated plan keeps `next` a constant. */
        HASA_FORWARDS(hasa_turn_on, actor, actor->plan->parts ? UINT32_MAX : actor->changing, on_activate);
        if (actor->stopped_at)
            return;
        hasa_flip_between(actor, actor->changing, actor->next, hasa_bank_end(actor));
        actor->activated = wanted;
        hasa_store_masks(actor);
    }
}

HASA_ALWAYS_INLINE size_t hasa_reconcile_life(const HasaPlan *plan, HasaWorld *world, HasaChunk *chunk,
                                              HasaIndexEntry entry, uint32_t index, bool lists)
{
    HasaActor actor = hasa_actor(plan, world, chunk, entry, index);
    if (lists)
        actor.words[HASA_WORD_LISTED] |= actor.bit;
    hasa_load_masks(&actor, 0);
    if (!plan->has_banks && actor.activated == hasa_wanted(&actor))
        return 0;
    const HasaFrame *outer = HASA_CALL_OUT(world);
    hasa_deactivate_unwanted(&actor, UINT32_MAX);
    hasa_activate_wanted(&actor, UINT32_MAX);
    hasa_call_returned(world, outer);
    return actor.stopped_at;
}

/* The world was settled, so the activated parts are the active ones. Those that leave are all cut off before any hook.
 */
HASA_ALWAYS_INLINE HasaResult hasa_change_life(const HasaPlan *plan, HasaWorld *world, HasaChunk *chunk,
                                               HasaIndexEntry entry, uint32_t index)
{
    HasaActor actor = hasa_actor(plan, world, chunk, entry, index);
    const uint32_t among = plan->parts ? plan->stateful : UINT32_MAX;
    for (size_t bank = 0; bank < hasa_bank_count(&actor); bank++) {
        hasa_load_masks(&actor, bank);
        hasa_flip_active(&actor, actor.activated & ~hasa_wanted(&actor) & among);
    }
    hasa_edit_head(world)->depth = 1;
    HASA_CALL_OUT(world);
    hasa_deactivate_unwanted(&actor, among);
    hasa_activate_wanted(&actor, among);
    hasa_call_returned(world, NULL);
    return hasa_leave(world);
}

HASA_ALWAYS_INLINE void hasa_deactivate_life(const HasaPlan *plan, HasaWorld *world, HasaChunk *chunk,
                                             HasaIndexEntry entry, uint32_t index, size_t bank, uint32_t among)
{
    HasaActor actor = hasa_actor(plan, world, chunk, entry, index);
    HasaDeparture departure;
    const HasaFrame *outer = HASA_CALL_OUT(world);
    hasa_begin_departure(world, &departure, index);
    hasa_load_masks(&actor, plan->has_banks ? bank : 0);
    actor.changing = among;
    actor.next = hasa_bank_end(&actor);
    HASA_BACKWARDS(hasa_withdraw, &actor, plan->parts ? UINT32_MAX : actor.activated & among, on_deactivate);
    hasa_flip_between(&actor, actor.activated & among & hasa_wanted(&actor), 0, actor.next);
    actor.activated &= ~among;
    hasa_store_masks(&actor);
    hasa_end_departure(world, &departure);
    hasa_call_returned(world, outer);
}

HASA_ALWAYS_INLINE HasaResult hasa_end_life(const HasaPlan *plan, HasaWorld *world, HasaChunk *chunk,
                                            HasaIndexEntry entry, uint32_t index, HasaAfterEnd *then)
{
    HasaActor actor = hasa_actor(plan, world, chunk, entry, index);
    actor.words[HASA_WORD_LISTED] &= ~actor.bit;
    {
        HasaDeparture departure;
        const HasaFrame *outer = HASA_CALL_OUT(world);
        hasa_begin_departure(world, &departure, index);
        for (size_t bank = hasa_bank_count(&actor); bank--;) {
            hasa_load_masks(&actor, bank);
            HASA_BACKWARDS(hasa_deactivate_doomed, &actor, actor.activated, on_deactivate);
        }
        for (size_t bank = hasa_bank_count(&actor); bank--;) {
            actor.bank = bank;
            HASA_BACKWARDS(hasa_destroy_doomed, &actor, UINT32_MAX, on_destroy);
        }
        hasa_end_departure(world, &departure);
        hasa_call_returned(world, outer);
    }
    actor.words[HASA_WORD_ASLEEP] &= ~actor.bit;
    if (plan->parts) {
        HASA_FULLY_UNROLLED
        for (size_t part = 0; part < plan->part_count; part++)
            actor.words[HASA_WORD_ACTIVE + part] &= ~actor.bit;
    } else {
        for (uint64_t *word = actor.words + chunk->stride; word-- != actor.words + HASA_WORD_ACTIVE;)
            *word &= ~actor.bit;
    }
    return then(world, chunk, entry, index);
}

HASA_ALWAYS_INLINE void hasa_fill_life(const HasaPlan *plan, HasaWorld *world, HasaRow row, const void *def,
                                       const void *common)
{
    if (!plan->parts) {
        hasa_fill_by_tables(world, row, def, common);
        return;
    }
    const HasaChunk *chunk = row.chunk;
    HasaActor actor = hasa_actor(plan, world, row.chunk, 0, 0);
    const uint32_t disabled = chunk->banks->disabled_at_birth;
    actor.row = row;
    actor.blocked = chunk->banks->blocked_at_birth;
    if (common)
        memcpy(hasa_row_common(row, plan->common_size), common, plan->common_size);
    else
        memset(hasa_row_common(row, plan->common_size), 0, plan->common_size);
    HASA_FULLY_UNROLLED
    for (size_t part = 0; part < plan->part_count; part++) {
        const HasaPartInfo *info = &plan->parts[part];
        const HasaColumn *column = hasa_column(chunk, part);
        size_t size = plan->components[info->component].size;
        if (info->def_offset)
            memcpy(column->cells + row.number * (info->slot ? column->size : size),
                   (const unsigned char *)def + info->def_offset, size);
        if (info->slot)
            column->occupants[row.number] = info->component;
    }
    if (plan->condition_count)
        memset(chunk->grants + row.number * plan->condition_count, 0, plan->condition_count * sizeof(uint16_t));
    const size_t flag_bytes = (plan->part_count + 7) / 8;
    unsigned char *flags = chunk->disabled + row.number * flag_bytes;
    for (size_t byte = 0; byte < flag_bytes; byte++)
        flags[byte] = (unsigned char)(disabled >> byte * 8);
    hasa_store_masks(&actor);
    if (plan->has_links)
        hasa_wire(world, row);
}

HASA_ALWAYS_INLINE HasaEntity hasa_start_life(const HasaPlan *plan, HasaWorld *world, HasaChunk *chunk,
                                              HasaIndexEntry entry, uint32_t index, const void *def, const void *common)
{
    HasaWorldHead *head = hasa_edit_head(world);
    HasaRow row = {chunk, hasa_number_in_chunk(entry)};
    HASA_ASSUME(common);
    hasa_fill_life(plan, world, row, def, common);
    HasaActor actor = hasa_actor(plan, world, chunk, entry, index);
    actor.blocked = chunk->banks->blocked_at_birth;
    const HasaFrame *outer = HASA_CALL_OUT(world);
    hasa_activate_wanted(&actor, UINT32_MAX);
    hasa_call_returned(world, outer);
    if (head->depth != 1 || HASA_UNLIKELY(head->unsettled))
        return hasa_finish_start(world, entry, index, actor.stopped_at);
    actor.words[HASA_WORD_LISTED] |= actor.bit;
    head->changes++;
    head->depth = head->factories = 0;
    return hasa_handle(entry, index);
}

/* Compiles the functions above for one plan, as the HasaLifecycle `name`. `storage` is `static` or nothing. */
#define HASA_DEFINE_LIFECYCLE(storage, name, plan)                                                                 \
    static void hasa_fill_##name(HasaWorld *world, HasaRow row, const void *def, const void *common)               \
    {                                                                                                              \
        hasa_fill_life(&(plan), world, row, def, common);                                                          \
    }                                                                                                              \
    static HasaEntity hasa_start_##name(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index,  \
                                        const void *def, const void *common)                                       \
    {                                                                                                              \
        return hasa_start_life(&(plan), world, chunk, entry, index, def, common);                                  \
    }                                                                                                              \
    static HasaResult hasa_change_##name(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index) \
    {                                                                                                              \
        return hasa_change_life(&(plan), world, chunk, entry, index);                                              \
    }                                                                                                              \
    static size_t hasa_reconcile_##name(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index,  \
                                        bool lists)                                                                \
    {                                                                                                              \
        return hasa_reconcile_life(&(plan), world, chunk, entry, index, lists);                                    \
    }                                                                                                              \
    static void hasa_deactivate_##name(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index,   \
                                       size_t bank, uint32_t among)                                                \
    {                                                                                                              \
        hasa_deactivate_life(&(plan), world, chunk, entry, index, bank, among);                                    \
    }                                                                                                              \
    static HasaResult hasa_end_##name(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index,    \
                                      HasaAfterEnd *then)                                                          \
    {                                                                                                              \
        return hasa_end_life(&(plan), world, chunk, entry, index, then);                                           \
    }                                                                                                              \
    storage const HasaLifecycle name = {hasa_fill_##name,                                                          \
                                        hasa_start_##name,                                                         \
                                        hasa_change_##name,                                                        \
                                        hasa_reconcile_##name,                                                     \
                                        hasa_deactivate_##name,                                                    \
                                        hasa_end_##name,                                                           \
                                        &(plan)}

#ifdef __cplusplus
}
#endif

#endif
