/* A pin covers bytes, which differ between platforms, so the wire counts a record's leaves instead. Only records whose
 * pins differ from the base's are sent, each with all of its pins. */
#include "wire/pin_coder.h"

#include "pins/pins.h"
#include "values/fields.h"

/* Neighbouring leaves that are pinned. With a `count` of 0, the record has lost the pins that it has in the base. */
typedef struct LeafRun {
    uint32_t index; /* 0 for the globals */
    uint32_t first, count;
    HasaPart part;
} LeafRun;

static const HasaField leaf_run_fields[] = {
    {.name = "index", .shape = HASA_BUILTIN(UINT32), .offset = offsetof(LeafRun, index)},
    {.name = "first", .shape = HASA_BUILTIN(UINT32), .offset = offsetof(LeafRun, first)},
    {.name = "count", .shape = HASA_BUILTIN(UINT32), .offset = offsetof(LeafRun, count)},
    {.name = "part", .shape = HASA_BUILTIN(UINT16), .offset = offsetof(LeafRun, part)},
};

static const HasaShape leaf_run_shape = {
    .name = "pin",
    .kind = HASA_KIND_STRUCT,
    .size = sizeof(LeafRun),
    .align = sizeof(uint32_t),
    .own_fields = leaf_run_fields,
    .own_field_count = sizeof leaf_run_fields / sizeof *leaf_run_fields,
};

/* Sorted, in the coder's memory. */
static Pins pins_to_code(HasaCoder *coder, const HasaWorld *world)
{
    size_t count = world ? hasa_most_pins(world) : 0;
    Pin *memory = count ? hasa_coder_allocate(coder, count * sizeof(Pin), sizeof(uint64_t)) : NULL;
    return memory ? hasa_copy_pins(world, memory) : (Pins){NULL, 0};
}

/* Takes the pins of `record` off the front of a list. */
static Pins take_pins(Pins *list, const Pin *record)
{
    Pins taken = {list->items, 0};
    while (taken.count < list->count && hasa_compare_pinned_records(&list->items[taken.count], record) == 0)
        taken.count++;
    if (taken.count)
        *list = (Pins){list->items + taken.count, list->count - taken.count};
    return taken;
}

/* The component that a part of a living entity holds, or 0. */
static HasaTrait component_in(HasaRow row, HasaPart part)
{
    size_t position = row.chunk ? hasa_part_position(row.chunk->table, part) : HASA_NOT_FOUND;
    return position == HASA_NOT_FOUND ? 0 : hasa_component_of(row, position);
}

/* NULL if the world has no such record. */
static const HasaShape *shape_of_pinned(const HasaWorld *world, const Pin *record)
{
    const HasaSchema *schema = world->head.schema;
    HasaRow row = hasa_find_living(world, record->entity);
    if (!record->part)
        return hasa_is_null(record->entity) ? schema->globals.shape : row.chunk ? schema->common.shape : NULL;
    bool is_there = record->component && component_in(row, record->part) == record->component;
    return is_there ? schema->components[record->component].shape : NULL;
}

static void visit_record_leaves(const HasaShape *shape, HasaLeafFn *visit, void *user)
{
    for (HasaFieldIter it = hasa_fields(shape, NULL, HASA_STATE_ONLY); hasa_field_next(&it);)
        hasa_visit_leaves(it.field, visit, user);
}

/* Packing */

typedef struct PinPacking {
    LeafRun *runs; /* NULL to only count them */
    size_t count;

    /* The record at hand */
    Pins own, old;
    bool differs;
    LeafRun run;
} PinPacking;

static bool has_same_bytes(Pins a, Pins b)
{
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (a.items[i].offset != b.items[i].offset || a.items[i].size != b.items[i].size)
            return false;
    return a.count == b.count;
}

static void compare_leaf_pins(void *user, const HasaField *leaf)
{
    PinPacking *packing = user;
    size_t size = hasa_field_size(leaf);
    packing->differs |=
        hasa_is_pinned(packing->own, leaf->offset, size) != hasa_is_pinned(packing->old, leaf->offset, size);
}

static void end_leaf_run(PinPacking *packing)
{
    if (packing->runs)
        packing->runs[packing->count] = packing->run;
    packing->count++;
    packing->run.first += packing->run.count;
    packing->run.count = 0;
}

static void pack_leaf_pin(void *user, const HasaField *leaf)
{
    PinPacking *packing = user;
    if (hasa_is_pinned(packing->own, leaf->offset, hasa_field_size(leaf))) {
        packing->run.count++;
        return;
    }
    if (packing->run.count)
        end_leaf_run(packing);
    packing->run.first++;
}

static void list_leaf_runs(PinPacking *packing, const HasaWorld *world, Pins own, Pins old)
{
    while (own.count || old.count) {
        bool is_own = !old.count || (own.count && hasa_compare_pinned_records(own.items, old.items) <= 0);
        const Pin *record = is_own ? own.items : old.items;
        packing->own = take_pins(&own, record);
        packing->old = take_pins(&old, record);
        const HasaShape *shape = has_same_bytes(packing->own, packing->old) ? NULL : shape_of_pinned(world, record);
        packing->differs = false;
        visit_record_leaves(shape, compare_leaf_pins, packing);
        if (!packing->differs)
            continue;
        size_t before = packing->count;
        packing->run = (LeafRun){.index = hasa_index(record->entity), .part = record->part};
        visit_record_leaves(shape, pack_leaf_pin, packing);
        if (packing->run.count || packing->count == before)
            end_leaf_run(packing);
    }
}

static HasaValues leaf_runs_to_send(HasaCoder *coder, const HasaWorld *world, Pins old)
{
    Pins own = pins_to_code(coder, world);
    PinPacking packing = {.runs = NULL};
    list_leaf_runs(&packing, world, own, old);
    size_t size = packing.count * sizeof(LeafRun);
    packing = (PinPacking){.runs = size ? hasa_coder_allocate(coder, size, sizeof(uint32_t)) : NULL};
    if (packing.runs)
        list_leaf_runs(&packing, world, own, old);
    return (HasaValues){&leaf_run_shape, packing.runs, packing.count};
}

/* Unpacking */

typedef struct PinUnpacking {
    HasaCoder *coder;
    HasaWorld *built;
    const LeafRun *next, *end; /* of the record at hand */
    uint64_t leaf;
    Pin pin; /* that is growing; its size may be 0 */
} PinUnpacking;

static void add_received_pin(const PinUnpacking *unpacking, Pin pin)
{
    if (!pin.size || !hasa_coding(unpacking->coder))
        return;
    if (hasa_reserve_pins(unpacking->built, 1))
        hasa_add_pin(unpacking->built, pin);
    else
        hasa_coder_fail_memory(unpacking->coder);
}

static void unpack_leaf_pin(void *user, const HasaField *leaf)
{
    PinUnpacking *unpacking = user;
    const LeafRun *run = unpacking->next;
    Pin *pin = &unpacking->pin;
    if (run == unpacking->end || unpacking->leaf++ < run->first || !run->count)
        return;
    if (pin->offset + pin->size != leaf->offset) {
        add_received_pin(unpacking, *pin);
        pin->offset = leaf->offset;
        pin->size = 0;
    }
    pin->size += (uint32_t)hasa_field_size(leaf);
    unpacking->next += unpacking->leaf == (uint64_t)run->first + run->count;
}

/* Keeps the base's pins of the records that come before `record`, or with NULL of all, and passes over its own. */
static void keep_base_pins(const PinUnpacking *unpacking, Pins *old, const Pin *record)
{
    for (; old->count && (!record || hasa_compare_pinned_records(old->items, record) < 0); old->items++, old->count--)
        if (shape_of_pinned(unpacking->built, old->items))
            add_received_pin(unpacking, *old->items);
    if (record)
        take_pins(old, record);
}

/* Moves `*record` on to the run's. False if there is no such record, or it is out of order. */
static bool find_run_record(const HasaWorld *built, const LeafRun *run, bool is_first, Pin *record)
{
    const Pin previous = *record;
    if (run->index && (run->index >= built->head.entry_count || !hasa_is_living(built, run->index)))
        return false;
    *record = (Pin){.entity = run->index ? hasa_entity_at(built, run->index) : (HasaEntity){0}, .part = run->part};
    record->component = run->part ? component_in(hasa_find_living(built, record->entity), run->part) : 0;
    return shape_of_pinned(built, record) && (is_first || hasa_compare_pinned_records(&previous, record) < 0);
}

static void add_leaf_runs(HasaCoder *coder, HasaWorld *built, HasaValues sent, Pins old)
{
    PinUnpacking unpacking = {.coder = coder, .built = built};
    const LeafRun *runs = sent.address;
    Pin record = {.part = 0};
    for (size_t first = 0, end = 0; first < sent.count && hasa_coding(coder); first = end) {
        while (end < sent.count && runs[end].index == runs[first].index && runs[end].part == runs[first].part)
            end++;
        if (!find_run_record(built, &runs[first], first == 0, &record)) {
            hasa_coder_fail_damaged(coder);
            return;
        }
        keep_base_pins(&unpacking, &old, &record);
        if (end == first + 1 && !runs[first].count)
            continue;
        unpacking = (PinUnpacking){coder, built, runs + first, runs + end, 0, record};
        visit_record_leaves(shape_of_pinned(built, &record), unpack_leaf_pin, &unpacking);
        add_received_pin(&unpacking, unpacking.pin);
        if (unpacking.next != unpacking.end)
            hasa_coder_fail_damaged(coder);
    }
    keep_base_pins(&unpacking, &old, NULL);
}

void hasa_code_pins(HasaValueCoder *values, const HasaWorld *world, const HasaWorld *base)
{
    HasaCoder *coder = values->coder;
    if (!hasa_coding(coder))
        return;
    Pins old = pins_to_code(coder, base);
    HasaValues runs =
        coder->is_unpacking ? (HasaValues){&leaf_run_shape, NULL, 0} : leaf_runs_to_send(coder, world, old);
    hasa_code_items(values, &runs);
    if (coder->is_unpacking && hasa_coding(coder))
        add_leaf_runs(coder, (HasaWorld *)world, runs, old);
}
