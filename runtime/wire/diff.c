/* Lists what differs between two snapshots: the globals, then each index with its entity, then the add-ons' facts. */
#include "wire/diff.h"

#include "reflect/print.h"
#include "rollback/hash.h"
#include "rollback/snapshot.h"
#include "values/containers.h"
#include "values/maps.h"
#include "wire/facts.h"

enum { DIFF_TEXT_SIZE = 256, DIFF_ITEMS_SHOWN = 16, SIDES = 2 };

typedef struct Diffing {
    const HasaWorld *worlds[SIDES];
    bool second_is_live;
    HasaDifferenceFn *each;
    void *user;
    size_t count;
    HasaListMap walked;

    HasaEntity entity;
    char path_chars[DIFF_TEXT_SIZE], chars[SIDES][DIFF_TEXT_SIZE];
    HasaTextSink path, texts[SIDES];
} Diffing;

static void write_chars(HasaTextSink *sink, const char *chars)
{
    hasa_write_to_sink(sink, chars, strlen(chars));
}

/* Both give the length to go back to. */

static size_t enter_name(Diffing *diffing, const char *name)
{
    size_t length = diffing->path.length;
    write_chars(&diffing->path, length ? "." : "");
    write_chars(&diffing->path, name);
    return length;
}

static size_t enter_item(Diffing *diffing, const HasaShape *shape, const void *key)
{
    size_t length = diffing->path.length;
    write_chars(&diffing->path, "[");
    hasa_print_value(&(HasaPrinter){diffing->worlds[0]->head.schema, NULL, hasa_write_to_sink, &diffing->path, 0},
                     shape, key);
    write_chars(&diffing->path, "]");
    return length;
}

static void leave_path(Diffing *diffing, size_t length)
{
    diffing->path.length = length;
    write_chars(&diffing->path, "");
}

/* Empties one side's text, and gives a printer for it. */
static HasaPrinter side_printer(Diffing *diffing, size_t side)
{
    diffing->texts[side] = (HasaTextSink){diffing->chars[side], DIFF_TEXT_SIZE, 0};
    diffing->chars[side][0] = '\0';
    return (HasaPrinter){diffing->worlds[side]->head.schema, NULL, hasa_write_to_sink, &diffing->texts[side],
                         DIFF_ITEMS_SHOWN};
}

/* Ends a text that did not fit in "...", between two characters. */
static const char *whole_text(HasaTextSink *sink)
{
    if (sink->length >= sink->size) {
        size_t end = sink->size - sizeof "...";
        while (end && ((unsigned char)sink->chars[end] & 0xc0) == 0x80)
            end--;
        memcpy(sink->chars + end, "...", sizeof "...");
    }
    return sink->chars;
}

static void report_difference(Diffing *diffing)
{
    diffing->count++;
    if (diffing->each)
        diffing->each(&(HasaDifference){diffing->entity, whole_text(&diffing->path), whole_text(&diffing->texts[0]),
                                        whole_text(&diffing->texts[1])},
                      diffing->user);
}

static void report_words(Diffing *diffing, const char *before, const char *after)
{
    for (size_t side = 0; side < SIDES; side++)
        write_chars(side_printer(diffing, side).user, side ? after : before);
    report_difference(diffing);
}

static void report_values(Diffing *diffing, const HasaShape *shape, const void *before, const void *after)
{
    for (size_t side = 0; diffing->each && side < SIDES; side++) {
        HasaPrinter printer = side_printer(diffing, side);
        if (side ? after : before)
            hasa_print_value(&printer, shape, side ? after : before);
        else
            write_chars(printer.user, "none");
    }
    report_difference(diffing);
}

/* Fields. Two values are the same if the hash takes them so. */

static void diff_fields(Diffing *diffing, const HasaShape *shape, const void *a, const void *b, bool is_in_list);

static void diff_value(Diffing *diffing, const HasaShape *shape, const void *a, const void *b, bool is_in_list)
{
    bool same;
    if (shape->kind == HASA_KIND_STRUCT || (shape->kind == HASA_KIND_ONE_OF && memcmp(a, b, sizeof(int32_t)) == 0)) {
        diff_fields(diffing, shape, a, b, is_in_list);
        return;
    }
    if (hasa_number_form(shape->kind) == HASA_REAL)
        same = hasa_unify_nan(hasa_load_integer(shape, a), shape->size) ==
               hasa_unify_nan(hasa_load_integer(shape, b), shape->size);
    else
        same =
            hasa_same_contents((HasaValues){shape, (void *)a, 1}, (HasaValues){shape, (void *)b, 1}, HASA_STATE_ONLY);
    if (!same)
        report_values(diffing, shape, a, b);
}

static void diff_maps(Diffing *diffing, HasaValues a, HasaValues b, bool is_in_list)
{
    const HasaField *key = &a.shape->own_fields[HASA_MAP_KEY], *value = &a.shape->own_fields[HASA_MAP_VALUE];
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        bool in_a = j == b.count ||
                    (i < a.count && hasa_key_rank(a.shape, hasa_item(a, i)) <= hasa_key_rank(a.shape, hasa_item(b, j)));
        bool in_b = i == a.count ||
                    (j < b.count && hasa_key_rank(a.shape, hasa_item(b, j)) <= hasa_key_rank(a.shape, hasa_item(a, i)));
        const unsigned char *before = in_a ? hasa_item(a, i++) : NULL, *after = in_b ? hasa_item(b, j++) : NULL;
        if (before && after && memcmp(before, after, a.shape->size) == 0)
            continue;
        size_t length = enter_item(diffing, key->shape, before ? before : after);
        if (before && after)
            diff_value(diffing, value->shape, before + value->offset, after + value->offset, is_in_list);
        else
            report_values(diffing, value->shape, before ? before + value->offset : NULL,
                          after ? after + value->offset : NULL);
        leave_path(diffing, length);
    }
}

static void diff_items(Diffing *diffing, HasaValues a, HasaValues b, bool is_in_list)
{
    for (size_t i = 0; i < a.count; i++) {
        if (memcmp(hasa_item(a, i), hasa_item(b, i), a.shape->size) == 0)
            continue;
        size_t length = enter_item(diffing, HASA_BUILTIN(UINT64), &(uint64_t){i});
        diff_value(diffing, a.shape, hasa_item(a, i), hasa_item(b, i), is_in_list);
        leave_path(diffing, length);
    }
}

/* A list inside a list is one difference, since many may share it. So is a change in length. */
static void diff_field(Diffing *diffing, const HasaField *field, const void *a, const void *b, bool is_in_list)
{
    HasaValues before = hasa_reflect_values(field, a), after = hasa_reflect_values(field, b);
    const HasaHasher hasher = {.walked = &diffing->walked};
    if (diffing->second_is_live && hasa_is_container(field) &&
        !hasa_is_intact(diffing->worlds[1], (const unsigned char *)b + field->offset)) {
        report_words(diffing, "its contents", "written by a C assignment");
    } else if (field->list && before.count == after.count &&
               (before.address == after.address || hasa_hash_list(before, &hasher) == hasa_hash_list(after, &hasher))) {
        return;
    } else if (field->map) {
        diff_maps(diffing, before, after, is_in_list);
    } else if (before.count != after.count || (field->list && is_in_list)) {
        for (size_t side = 0; diffing->each && side < SIDES; side++) {
            HasaPrinter printer = side_printer(diffing, side);
            hasa_print_field(&printer, field, side ? b : a);
        }
        report_difference(diffing);
    } else if (field->list || field->buffer || field->array) {
        diff_items(diffing, before, after, is_in_list || field->list);
    } else {
        diff_value(diffing, field->shape, before.address, after.address, is_in_list);
    }
}

static void diff_fields(Diffing *diffing, const HasaShape *shape, const void *a, const void *b, bool is_in_list)
{
    for (HasaFieldIter it = hasa_fields(shape, a, HASA_STATE_ONLY); hasa_field_next(&it);) {
        size_t length = shape->is_array ? diffing->path.length : enter_name(diffing, it.field->name);
        diff_field(diffing, it.field, a, b, is_in_list);
        leave_path(diffing, length);
    }
}

/* Equal bytes hold equal pointers, and so equal contents. */
static void diff_record(Diffing *diffing, const char *name, const HasaShape *shape, const void *a, const void *b)
{
    if (!shape || (!shape->own_field_count && !shape->parent) || memcmp(a, b, shape->size) == 0)
        return;
    enter_name(diffing, name);
    diff_fields(diffing, shape, a, b, false);
    leave_path(diffing, 0);
}

/* Entities */

static bool has_attribute(const HasaWorld *world, const HasaAttribute *attribute)
{
    return attribute->place != HASA_IN_RECORD || world->head.addons[attribute->where];
}

static void diff_attribute(Diffing *diffing, const HasaAttribute *attribute, const HasaRow rows[SIDES])
{
    uint64_t values[SIDES];
    for (size_t side = 0; side < SIDES; side++) {
        const HasaWorld *world = diffing->worlds[side];
        values[side] = has_attribute(world, attribute) ? hasa_attribute(world, attribute, rows[side]) : 0;
        if (values[side] && attribute->meaning == HASA_MEANS_ENTITY)
            values[side] = hasa_entity_at(world, (uint32_t)values[side]).bits;
    }
    if (values[0] == values[1])
        return;
    if (attribute->item)
        enter_name(diffing, attribute->item);
    enter_name(diffing, attribute->name);
    for (size_t side = 0; side < SIDES; side++) {
        HasaPrinter printer = side_printer(diffing, side);
        if (has_attribute(diffing->worlds[side], attribute))
            hasa_print_attribute(&printer, diffing->worlds[side], attribute, rows[side]);
        else
            write_chars(printer.user, attribute->meaning == HASA_MEANS_COUNT ? "0" : "none");
    }
    report_difference(diffing);
    leave_path(diffing, 0);
}

static void diff_number(Diffing *diffing, const char *name, const HasaShape *shape, const void *a, const void *b)
{
    enter_name(diffing, name);
    diff_value(diffing, shape, a, b, false);
    leave_path(diffing, 0);
}

/* The entity is alive on both sides. If it has morphed, only what all types have is compared. */
static void diff_survivor(Diffing *diffing, const HasaRow rows[SIDES])
{
    const HasaWorld *a = diffing->worlds[0], *b = diffing->worlds[1];
    const HasaStructInfo *common = &a->head.schema->compiled->common;
    const HasaTable *table = rows[0].chunk->table, *other = rows[1].chunk->table;
    if (table->type != other->type || strcmp(table->info->name, other->info->name) != 0 ||
        table->info->base != other->info->base) {
        enter_name(diffing, "type");
        report_words(diffing, table->info->name, other->info->name);
        leave_path(diffing, 0);
        table = NULL;
    }
    diff_record(diffing, "common", common->shape, hasa_row_common(rows[0], common->size),
                hasa_row_common(rows[1], common->size));
    for (size_t part = 0; table && part < table->part_count; part++) {
        HasaTrait component = hasa_component_of(rows[0], part);
        if (component == hasa_component_of(rows[1], part))
            diff_record(diffing, hasa_part_name(a, table->info->parts[part].name),
                        hasa_component_info(a, component)->shape, hasa_cell(rows[0], part), hasa_cell(rows[1], part));
    }
    for (HasaAttributeIter it = {.world = a, .table = table}; hasa_attribute_next(&it);)
        diff_attribute(diffing, &it.attribute, rows);
    for (HasaAttributeIter it = {.world = b}; hasa_attribute_next(&it);)
        if (!has_attribute(a, &it.attribute))
            diff_attribute(diffing, &it.attribute, rows);
    if (table && hasa_row_number(rows[0]) != hasa_row_number(rows[1]))
        diff_number(diffing, "row", HASA_BUILTIN(UINT32), &(uint32_t){hasa_row_number(rows[0])},
                    &(uint32_t){hasa_row_number(rows[1])});
}

static void diff_handle(Diffing *diffing, HasaEntity entity)
{
    HasaRow rows[SIDES] = {hasa_find_living(diffing->worlds[0], entity), hasa_find_living(diffing->worlds[1], entity)};
    diffing->entity = entity;
    if (rows[0].chunk && rows[1].chunk)
        diff_survivor(diffing, rows);
    else
        diff_number(diffing, "alive", HASA_BUILTIN(BOOL), &(bool){rows[0].chunk}, &(bool){rows[1].chunk});
    diffing->entity = (HasaEntity){0};
}

static void diff_index(Diffing *diffing, uint32_t index)
{
    HasaEntity handles[SIDES]; /* of its entity, or else of its next one, if it will have any */
    bool is_living[SIDES];
    for (size_t side = 0; side < SIDES; side++) {
        const HasaWorld *world = diffing->worlds[side];
        HasaIndexEntry entry = index < world->head.entry_count ? world->head.entries[index] : HASA_ENTRY_STALE;
        handles[side].bits =
            entry == HASA_ENTRY_RETIRED ? 0 : (uint64_t)hasa_generation(entry) << HASA_INDEX_BITS | index;
        is_living[side] = !(entry & HASA_ENTRY_STALE);
    }
    if (is_living[0])
        diff_handle(diffing, handles[0]);
    if (is_living[1] && !(is_living[0] && hasa_same(handles[0], handles[1])))
        diff_handle(diffing, handles[1]);
    if (is_living[0] || is_living[1] || hasa_same(handles[0], handles[1]))
        return;
    enter_name(diffing, "free_handles");
    enter_item(diffing, HASA_BUILTIN(UINT32), &index);
    report_values(diffing, HASA_BUILTIN(ENTITY), &handles[0], &handles[1]);
    leave_path(diffing, 0);
}

/* Facts */

static void diff_fact(Diffing *diffing, const HasaSection *section, const HasaFact *before, const HasaFact *after)
{
    const HasaFact *fact = before ? before : after;
    if (!fact || (before && after && before->value == after->value))
        return;
    enter_name(diffing, section->kinds[fact->kind]);
    if (fact->key)
        enter_item(diffing, HASA_BUILTIN(UINT64), &fact->key);
    if (*fact->name)
        enter_name(diffing, fact->name);
    report_values(diffing, HASA_BUILTIN(UINT64), before ? &before->value : NULL, after ? &after->value : NULL);
    leave_path(diffing, 0);
}

static void diff_facts(Diffing *diffing, HasaAddonSlot slot)
{
    const HasaWorld *a = diffing->worlds[0], *b = diffing->worlds[1];
    if (hasa_hash_section(a, slot) == hasa_hash_section(b, slot))
        return;
    const HasaSection *section = (a->head.addons[slot] ? a : b)->head.addons[slot]->addon->section;
    HasaFacts first = hasa_measure_facts(a, slot), second = hasa_measure_facts(b, slot);
    size_t middle = hasa_align_up(first.size, sizeof(uint64_t)), size = middle + second.size;
    unsigned char *memory = hasa_allocate((HasaWorld *)a, size);
    if (!memory) {
        enter_name(diffing, section->kinds[0]);
        report_words(diffing, "there is no memory to list them", "others");
        leave_path(diffing, 0);
        return;
    }
    HasaFact *before = hasa_copy_facts(a, slot, first, memory),
             *after = hasa_copy_facts(b, slot, second, memory + middle);
    for (size_t i = 0, j = 0; i < first.count || j < second.count;) {
        int order = i == first.count ? 1 : j == second.count ? -1 : hasa_compare_facts(&before[i], &after[j]);
        diff_fact(diffing, section, order <= 0 ? &before[i] : NULL, order >= 0 ? &after[j] : NULL);
        i += order <= 0;
        j += order >= 0;
    }
    hasa_release((HasaWorld *)a, memory, size);
}

/* Worlds */

static void start_diffing(Diffing *diffing, const HasaWorld *a, const HasaWorld *b, HasaDifferenceFn *each, void *user)
{
    *diffing = (Diffing){.worlds = {a, b}, .each = each, .user = user, .walked.def = &a->def};
    diffing->path = (HasaTextSink){diffing->path_chars, DIFF_TEXT_SIZE, 0};
}

static void diff_globals(Diffing *diffing)
{
    const HasaWorld *a = diffing->worlds[0];
    diff_record(diffing, "globals", a->head.schema->globals.shape, a->head.globals, diffing->worlds[1]->head.globals);
}

size_t hasa_snapshot_diff(const HasaSnapshot *a, const HasaSnapshot *b, HasaDifferenceFn *each, void *user)
{
    if (!a || !b || a->schema.schema->compiled != b->schema.schema->compiled) {
        if (a != b && each)
            each(&(HasaDifference){{0}, "schema", a ? "one" : "no snapshot", b ? "another" : "no snapshot"}, user);
        return a != b;
    }
    Diffing diffing;
    start_diffing(&diffing, a->world, b->world, each, user);
    diff_globals(&diffing);
    for (uint32_t index = 1; index < a->world->head.entry_count || index < b->world->head.entry_count; index++)
        diff_index(&diffing, index);
    for (HasaAddonSlot slot = 0; slot < HASA_ADDON_COUNT; slot++)
        diff_facts(&diffing, slot);
    hasa_list_map_free(&diffing.walked);
    return diffing.count;
}

size_t hasa_diff_entity(const HasaSnapshot *snapshot, const HasaWorld *world, HasaEntity entity, HasaDifferenceFn *each,
                        void *user)
{
    Diffing diffing;
    start_diffing(&diffing, snapshot->world, world, each, user);
    diffing.second_is_live = true;
    if (hasa_is_null(entity))
        diff_globals(&diffing);
    else
        diff_handle(&diffing, entity);
    hasa_list_map_free(&diffing.walked);
    return diffing.count;
}
