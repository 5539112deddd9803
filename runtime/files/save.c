/* Writes a world as a save. Every value is written, so that a later change of its default does not reach it. */
#include "hasa_yaml.h"

#include "builder/world_builder.h"
#include "files/file_memory.h"
#include "files/job.h"
#include "files/writer.h"
#include "relations/family.h"
#include "scene/format.h"

#include <stdlib.h>

/* The lists and maps around each kind of record. */
enum { GLOBALS_DEPTH = 1, COMMON_DEPTH = 3, PART_DEPTH = 5 };

static HasaEntity handle_at(const HasaWorld *world, uint32_t index)
{
    return hasa_handle(index ? *hasa_tag(hasa_row_of_index(world, index)) : 0);
}

/* The one state of a type that has none of its own is left out, so that the type can gain some. */
static void put_state(Writer *writer, uint32_t position)
{
    const char *name = hasa_state_name(writer->world, writer->type->states[position]);
    if (writer->type->state_count == 1 && strcmp(name, "default") == 0)
        return;
    put(writer, "\n    state: ");
    put(writer, name);
}

static void put_conditions(Writer *writer, HasaRow row)
{
    const HasaTypeInfo *type = writer->type;
    if (!type->condition_count || !hasa_conditions(row)->held)
        return;
    const char *opening = "\n    conditions: {";
    for (size_t i = 0; i < type->condition_count; i++) {
        if (!hasa_conditions(row)->grants[i])
            continue;
        put(writer, opening);
        put(writer, hasa_condition_name(writer->world, type->conditions[i]));
        put(writer, ": ");
        hasa_put_number(writer, hasa_conditions(row)->grants[i]);
        opening = ", ";
    }
    put(writer, "}");
}

/* A declared child that is gone is listed too, which tells it from one that the schema gains later. */
static void put_family(Writer *writer, uint32_t index)
{
    const HasaWorld *world = writer->world;
    if (hasa_parent_index(world, index)) {
        put(writer, "\n    parent: ");
        hasa_put_handle(writer, handle_at(world, hasa_parent_index(world, index)));
    }
    for (size_t i = 0; i < writer->type->child_count; i++) {
        HasaChild name = writer->type->children[i].name;
        put(writer, i ? ", " : "\n    children: {");
        put(writer, world->head.schema->children.items[name]);
        put(writer, ": ");
        hasa_put_handle(writer, handle_at(world, hasa_named_child(world, index, name)));
    }
    if (writer->type->child_count)
        put(writer, "}");
}

static void put_part(Writer *writer, HasaRow row, size_t part)
{
    const HasaMember *member = &row.chunk->members[part];
    HasaTrait component = hasa_component_of(row, member);
    const HasaComponentInfo *info = hasa_component_info(writer->world, component);
    put(writer, "\n      ");
    put(writer, hasa_part_name(writer->world, member->name));
    put(writer, ": {type: ");
    if (component && strcmp(info->name, "none") == 0)
        hasa_put_string(writer, info->name);
    else
        put(writer, component ? info->name : "none");
    if (hasa_disabled_words(row)[part] & hasa_bit(row))
        put(writer, ", enabled: false");
    if (component && hasa_has_saved_fields(info->shape)) {
        put(writer, ", set: ");
        hasa_put_record(writer, info->shape, hasa_cell(row, member->column), PART_DEPTH);
    }
    put(writer, "}");
}

static void put_entity(Writer *writer, HasaRow row)
{
    const HasaTable *table = row.chunk->table;
    const HasaShape *common = writer->world->head.schema->common.shape;
    uint64_t tag = *hasa_tag(row);
    writer->type = table->info;
    put(writer, "\n  - type: ");
    put(writer, table->info->name);
    put(writer, "\n    id: ");
    hasa_put_handle(writer, hasa_handle(tag));
    if (hasa_location(row) != hasa_index(tag)) {
        put(writer, "\n    row: ");
        hasa_put_number(writer, hasa_location(row));
    }
    put_state(writer, hasa_state_position(tag));
    put_conditions(writer, row);
    if (hasa_words(row)[HASA_WORD_ASLEEP] & hasa_bit(row))
        put(writer, "\n    asleep: true");
    put_family(writer, hasa_index(tag));
    if (hasa_has_saved_fields(common)) {
        put(writer, "\n    common: ");
        hasa_put_record(writer, common, hasa_row_common(row, table->common.size), COMMON_DEPTH);
    }
    if (table->part_count)
        put(writer, "\n    parts:");
    for (size_t part = 0; part < table->part_count; part++)
        put_part(writer, row, part);
}

/* Each tree in the order of its root's row, parents first, which also keeps the order of siblings. */
static void put_entities(Writer *writer)
{
    const HasaWorld *world = writer->world;
    put(writer, world->living ? "\nentities:" : "\nentities: []");
    for (size_t i = 0; i < world->chunk_count; i++) {
        for (HasaRow row = {world->chunks[i], 0}; row.number < row.chunk->capacity; row.number++) {
            uint32_t root = hasa_index(*hasa_tag(row));
            if (!(*hasa_tag(row) & HASA_TAG_LIVE) || hasa_parent_index(world, root))
                continue;
            for (uint32_t at = root; at && writer->result == HASA_OK; at = hasa_walk_tree(world, root, at, true))
                put_entity(writer, hasa_row_of_index(world, at));
        }
    }
}

static void put_run(Writer *writer, const char **opening, const uint32_t *numbers, size_t count)
{
    put(writer, *opening);
    *opening = "";
    for (size_t i = 0; i < count; i++) {
        put(writer, i ? ", " : "\n    - [");
        hasa_put_number(writer, numbers[i]);
    }
    put(writer, "]");
}

static void put_storage(Writer *writer)
{
    const HasaWorld *world = writer->world;
    put(writer, "\nstorage:\n  entities: ");
    hasa_put_number(writer, world->living);
    for (size_t i = 0; i < world->chunk_count; i++) {
        put(writer, i ? "\n    - [" : "\n  chunks:\n    - [");
        put(writer, world->chunks[i]->table->info->name);
        put(writer, ", ");
        hasa_put_number(writer, world->chunks[i]->capacity);
        put(writer, "]");
    }
    const char *opening = "\n  free:";
    for (HasaVacancy run = {0}; hasa_next_vacancy(world, &run);)
        put_run(writer, &opening, (const uint32_t[]){run.index, run.count, run.generation}, 3);
    opening = "\n  spent:";
    for (HasaRetiredRow spent = {0}; hasa_next_retired_row(world, &spent);)
        put_run(writer, &opening, (const uint32_t[]){spent.location, spent.index}, 2);
}

static int compare_ids(const void *left, const void *right)
{
    return strcmp(((const KeptId *)left)->name, ((const KeptId *)right)->name);
}

typedef struct Saving {
    FileJob job;
    Writer writer;
    bool to_file;
    Replacement file;
    KeptId *ids; /* of living entities, by name */
    size_t id_count;
} Saving;

static void prepare(void *context)
{
    Saving *saving = context;
    const Belongings *belongings = hasa_find_belongings(saving->job.world);
    for (size_t i = 0; belongings && i < belongings->id_count; i++)
        if (hasa_alive(saving->job.world, belongings->ids[i].entity))
            *ARENA_PUSH(&saving->job.arena, KeptId, saving->ids, saving->id_count) = belongings->ids[i];
    if (saving->ids)
        qsort(saving->ids, saving->id_count, sizeof(KeptId), compare_ids);
    if (saving->to_file)
        saving->file = hasa_os_replacement(&saving->job.arena, saving->job.path);
}

static void put_world(Saving *saving)
{
    Writer *writer = &saving->writer;
    put(writer, "save: ");
    hasa_put_number(writer, FORMAT_VERSION);
    put(writer, "\nglobals: ");
    hasa_put_record(writer, writer->world->head.schema->globals.shape, writer->world->head.globals, GLOBALS_DEPTH);
    for (size_t i = 0; i < saving->id_count; i++) {
        put(writer, i ? "\n  " : "\nids:\n  ");
        hasa_put_string(writer, saving->ids[i].name);
        put(writer, ": ");
        hasa_put_handle(writer, saving->ids[i].entity);
    }
    put_entities(writer);
    put_storage(writer);
    put(writer, "\n");
    hasa_end_text(writer);
}

static void replace_file(Saving *saving)
{
    Writer *writer = &saving->writer;
    writer->file = &saving->file;
    writer->file->durable = true;
    hasa_check_os(writer, hasa_os_begin(writer->file));
    if (writer->result == HASA_OK)
        put_world(saving);
    if (writer->result == HASA_OK)
        hasa_check_os(writer, hasa_os_finish(writer->file));
    if (writer->result == HASA_OK)
        hasa_check_os(writer, hasa_os_commit(writer->file));
    hasa_os_discard(writer->file);
}

/* To the file at `path`, or into `*save` if that is not NULL. */
static HasaResult save_world(HasaWorld *world, const char *call, const char *path, HasaSave *save)
{
    HasaResult result = hasa_permit_settled(world, call);
    if (result != HASA_OK)
        return result;
    if (!path)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: the file's name is NULL", call);
    if (world->living > FILE_ENTITY_LIMIT)
        return hasa_fail(world, HASA_LIMIT, "%s: a save holds at most %d entities", call, FILE_ENTITY_LIMIT);
    Saving saving = {.writer = {.world = world, .call = call, .path = path, .checksum = CHECKSUM_START},
                     .to_file = !save};
    Writer *writer = &saving.writer;
    hasa_job_start(&saving.job, world, call, path);
    writer->result = hasa_job_try(&saving.job, prepare, &saving);
    if (writer->result == HASA_OK)
        (save ? put_world : replace_file)(&saving);
    hasa_arena_free(&saving.job.arena);
    if (save && writer->result == HASA_OK)
        *save = (HasaSave){writer->bytes, writer->length, writer->capacity, world->def.release, world->def.user};
    else
        hasa_release(world, writer->bytes, writer->capacity);
    return writer->result;
}

HasaResult hasa_save(HasaWorld *world, const char *path)
{
    return save_world(world, "hasa_save", path, NULL);
}

HasaResult hasa_save_memory(HasaWorld *world, HasaSave *save)
{
    if (!save)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "hasa_save_memory: the place for the save is NULL");
    *save = (HasaSave){.text = NULL};
    return save_world(world, "hasa_save_memory", "(memory)", save);
}

void hasa_save_free(HasaSave *save)
{
    if (!save || !save->text)
        return;
    save->hasa_release(save->hasa_user, save->text, save->hasa_size);
    *save = (HasaSave){.text = NULL};
}
