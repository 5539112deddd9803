#include "pins/pins.h"

#include "rollback/section.h"
#include "values/fields.h"

#include <stdlib.h>

/* No part has this name. Such a pin says that its entity is a straggler from the epoch in `offset`. */
enum { STRAGGLER = UINT16_MAX };

typedef struct PinList {
    HasaAddonState addon;
    Pin *items;
    size_t count, capacity;
    size_t sorted_count;
    bool has_stragglers;
    bool is_tuned; /* tuning runs in this world, so a restore does not take its epoch back */
    /* One more than the epoch. It is 0 in a world that a load is building, whose values are taken to follow
     * the present defaults. */
    uint32_t age;
} PinList;

static void visit_leaves_at(const HasaField *field, uint32_t offset, HasaLeafFn *visit, void *user)
{
    HasaField leaf = *field;
    leaf.offset += offset;
    leaf.array = 0;
    bool is_struct = field->shape->kind == HASA_KIND_STRUCT && !field->list && !field->buffer;
    for (size_t i = 0; i == 0 || i < field->array; i++, leaf.offset += field->shape->size) {
        if (!is_struct)
            visit(user, &leaf);
        for (HasaFieldIter it = hasa_fields(is_struct ? field->shape : NULL, NULL, HASA_STATE_ONLY);
             hasa_field_next(&it);)
            visit_leaves_at(it.field, leaf.offset, visit, user);
    }
}

void hasa_visit_leaves(const HasaField *field, HasaLeafFn *visit, void *user)
{
    visit_leaves_at(field, 0, visit, user);
}

static PinList *pin_list(const HasaWorld *world)
{
    return (PinList *)world->head.addons[HASA_ADDON_TUNING];
}

/* A world that has no list was never tuned. */
static uint32_t age_of(const HasaWorld *world)
{
    return pin_list(world) ? pin_list(world)->age : 1;
}

int hasa_compare_pinned_records(const Pin *a, const Pin *b)
{
    if (a->entity.bits != b->entity.bits)
        return a->entity.bits < b->entity.bits ? -1 : 1;
    return a->part != b->part ? a->part - b->part : a->component - b->component;
}

static int compare_pins(const void *left, const void *right)
{
    const Pin *a = left, *b = right;
    int order = hasa_compare_pinned_records(a, b);
    return order ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

/* Pins that touch become one. Of a straggler's epochs, the earliest stays. */
static bool absorbs(Pin *last, const Pin *next)
{
    if (hasa_compare_pinned_records(last, next) != 0 ||
        (last->part != STRAGGLER && next->offset > last->offset + last->size))
        return false;
    if (next->offset + next->size > last->offset + last->size)
        last->size = next->offset + next->size - last->offset;
    return true;
}

/* Whether its record is still there. A morph makes every part afresh that the new type does not keep. */
static bool still_holds(const HasaWorld *world, Pin *pin)
{
    HasaRow row = hasa_find_living(world, pin->entity);
    if (pin->part == STRAGGLER && !pin_list(world)->has_stragglers)
        return false;
    if (!row.chunk || !pin->part || pin->part == STRAGGLER)
        return row.chunk || hasa_is_null(pin->entity);
    const HasaTable *table = row.chunk->table;
    size_t part = hasa_part_position(table, pin->part);
    bool holds = pin->size && part != HASA_NOT_FOUND && hasa_component_of(row, part) == pin->component &&
                 (pin->type == table->type || table->info->parts[part].keep);
    pin->type = table->type;
    return holds;
}

/* Sorts and joins them, drops those that no longer hold, and gives how many are left. */
static size_t tidy_pins(const HasaWorld *world, Pin *pins, size_t count)
{
    size_t in_order = 1, kept = 0;
    while (in_order < count && compare_pins(&pins[in_order - 1], &pins[in_order]) <= 0)
        in_order++;
    if (in_order < count)
        qsort(pins, count, sizeof(Pin), compare_pins);
    for (size_t i = 0; i < count; i++)
        if (still_holds(world, &pins[i]) && !(kept && absorbs(&pins[kept - 1], &pins[i])))
            pins[kept++] = pins[i];
    return kept;
}

void hasa_sort_pins(HasaWorld *world)
{
    PinList *list = pin_list(world);
    if (list)
        list->sorted_count = list->count = tidy_pins(world, list->items, list->count);
}

static bool grow_pins(HasaWorld *world, size_t wanted)
{
    PinList *list = pin_list(world);
    Pin *items = wanted > list->capacity ? hasa_grow(world, list->items, &list->capacity, wanted, sizeof(Pin)) : NULL;
    list->items = items ? items : list->items;
    return wanted <= list->capacity;
}

void hasa_add_pin(HasaWorld *world, Pin pin)
{
    PinList *list = pin_list(world);
    assert(list->count < list->capacity);
    pin.type = hasa_type(world, pin.entity);
    list->items[list->count++] = pin;
    if (pin.part && pin.part != STRAGGLER && pin.type)
        hasa_tie(world, hasa_index(pin.entity));
}

/* The position of the first pin that does not sort before `pin`. */
static size_t lower_bound(Pins pins, const Pin *pin)
{
    size_t low = 0;
    for (size_t high = pins.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_pins(&pins.items[middle], pin) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Pins hasa_pins_of(const HasaWorld *world, Pin record)
{
    const PinList *list = pin_list(world);
    if (!list || !list->count)
        return (Pins){NULL, 0};
    record.offset = 0;
    size_t first = lower_bound((Pins){list->items, list->count}, &record), end = first;
    while (end < list->count && hasa_compare_pinned_records(&list->items[end], &record) == 0)
        end++;
    return (Pins){list->items + first, end - first};
}

bool hasa_is_pinned(Pins pins, size_t offset, size_t size)
{
    if (pins.count == 0)
        return false;
    Pin end = pins.items[0];
    end.offset = (uint32_t)(offset + size);
    size_t after = lower_bound(pins, &end);
    return after > 0 && pins.items[after - 1].offset + pins.items[after - 1].size > offset;
}

uint32_t hasa_epoch(const HasaWorld *world)
{
    return age_of(world) ? age_of(world) - 1 : 0;
}

bool hasa_has_stragglers(const HasaWorld *world)
{
    return pin_list(world) && pin_list(world)->has_stragglers;
}

uint32_t hasa_epoch_of(const HasaWorld *world, HasaEntity entity)
{
    Pins pins =
        hasa_has_stragglers(world) ? hasa_pins_of(world, (Pin){.entity = entity, .part = STRAGGLER}) : (Pins){NULL, 0};
    return pins.count ? pins.items[0].offset : hasa_epoch(world);
}

void hasa_end_tuning(HasaWorld *world, bool is_new_epoch)
{
    PinList *list = pin_list(world);
    list->age = hasa_epoch(world) + 1 + is_new_epoch;
    list->is_tuned = true;
    list->has_stragglers = false;
    hasa_sort_pins(world);
}

size_t hasa_most_pins(const HasaWorld *world)
{
    return pin_list(world) ? pin_list(world)->count : 0;
}

Pins hasa_copy_pins(const HasaWorld *world, Pin *memory)
{
    const PinList *list = pin_list(world);
    size_t count = 0;
    for (size_t i = 0; i < hasa_most_pins(world); i++)
        if (list->items[i].part != STRAGGLER)
            memory[count++] = list->items[i];
    return (Pins){memory, tidy_pins(world, memory, count)};
}

void hasa_date_pins(HasaWorld *built, const HasaWorld *world)
{
    if (pin_list(built))
        pin_list(built)->age = age_of(world);
}

/* Snapshots and clones */

static bool brings_stragglers(const HasaWorld *to, const HasaWorld *from)
{
    return pin_list(to)->is_tuned && age_of(from) && age_of(from) < age_of(to);
}

static bool reserve_copy(HasaWorld *to, const HasaWorld *from)
{
    return grow_pins(to, (pin_list(from) ? pin_list(from)->count : 0) +
                             (brings_stragglers(to, from) ? from->living + 1 : 0));
}

static void copy_pins(HasaWorld *to, const HasaWorld *from)
{
    static const PinList empty = {.count = 0};
    PinList *list = pin_list(to);
    const PinList *source = pin_list(from) ? pin_list(from) : &empty;
    if (source->count)
        memcpy(list->items, source->items, source->count * sizeof(Pin));
    list->count = source->count;
    list->sorted_count = source->sorted_count;
    list->has_stragglers = source->has_stragglers || brings_stragglers(to, from);
    if (brings_stragglers(to, from)) {
        Pin pin = {.part = STRAGGLER, .offset = hasa_epoch(from)};
        hasa_add_pin(to, pin);
        for (HasaRow row = {NULL, 0}; hasa_next_row(from, &row);) {
            pin.entity = hasa_row_entity(from, row);
            hasa_add_pin(to, pin);
        }
    }
    if (!list->is_tuned)
        list->age = age_of(from) ? age_of(from) : 1;
}

/* The positions of an entity's pins, one after another from `at`; or the count. */
static size_t next_pin_of(const PinList *list, HasaEntity entity, size_t at)
{
    if (at < list->sorted_count && !hasa_same(list->items[at].entity, entity))
        at = list->sorted_count;
    while (at < list->count && !hasa_same(list->items[at].entity, entity))
        at++;
    return at;
}

static size_t first_pin_of(const PinList *list, HasaEntity entity)
{
    return next_pin_of(list, entity, lower_bound((Pins){list->items, list->sorted_count}, &(Pin){.entity = entity}));
}

/* The pins that are not sorted yet are searched one by one, so there may be only so many. */
static void prepare_search(HasaWorld *world)
{
    enum { UNSORTED_SHARE = 64 };
    const PinList *list = pin_list(world);
    if (list->count - list->sorted_count > UNSORTED_SHARE + list->count / UNSORTED_SHARE)
        hasa_sort_pins(world);
}

static void unpin_morphed(HasaWorld *world, uint32_t index)
{
    PinList *list = pin_list(world);
    HasaEntity entity = hasa_entity_at(world, index);
    const HasaTable *table = hasa_row_of_index(world, index).chunk->table;
    prepare_search(world);
    for (size_t at = first_pin_of(list, entity); at < list->count; at = next_pin_of(list, entity, at + 1)) {
        Pin *pin = &list->items[at];
        if (pin->part && pin->part != STRAGGLER &&
            !(still_holds(world, pin) && table->info->parts[hasa_part_position(table, pin->part)].keep))
            pin->size = 0;
    }
}

static void unpin_plugged(HasaWorld *world, uint32_t index, HasaPart slot)
{
    PinList *list = pin_list(world);
    HasaEntity entity = hasa_entity_at(world, index);
    prepare_search(world);
    for (size_t at = first_pin_of(list, entity); at < list->count; at = next_pin_of(list, entity, at + 1))
        if (list->items[at].part == slot)
            list->items[at].size = 0;
}

static bool clone_pins(HasaWorld *world, uint32_t original, uint32_t copy)
{
    const PinList *list = pin_list(world);
    HasaEntity entity = hasa_entity_at(world, original);
    prepare_search(world);
    size_t count = 0;
    for (size_t at = first_pin_of(list, entity); at < list->count; at = next_pin_of(list, entity, at + 1))
        count++;
    if (!hasa_reserve_pins(world, count))
        return false;
    for (size_t at = first_pin_of(list, entity); count && at < list->count; at = next_pin_of(list, entity, at + 1)) {
        Pin pin = list->items[at];
        pin.entity = hasa_entity_at(world, copy);
        if (still_holds(world, &pin))
            hasa_add_pin(world, pin);
    }
    return true;
}

static void free_pins(HasaWorld *world, HasaAddonState *state)
{
    PinList *list = (PinList *)state;
    hasa_release(world, list->items, list->capacity * sizeof(Pin));
}

bool hasa_reserve_pins(HasaWorld *world, size_t count)
{
    static const HasaSection section = {.reserve = reserve_copy, .copy = copy_pins, .clone = clone_pins};
    static const HasaAddon addon = {.slot = HASA_ADDON_TUNING,
                                    .state_size = sizeof(PinList),
                                    .is_contents = true,
                                    .free = free_pins,
                                    .morphed = unpin_morphed,
                                    .plugged = unpin_plugged,
                                    .section = &section};
    bool is_new = !pin_list(world);
    PinList *list = (PinList *)hasa_start_addon(world, &addon);
    if (!list)
        return false;
    list->age += is_new;
    if (list->count + count <= list->capacity)
        return true;
    hasa_sort_pins(world);
    return grow_pins(world, 2 * list->count + count);
}
