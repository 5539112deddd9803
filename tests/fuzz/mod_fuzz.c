/* A libFuzzer target: any bytes as a mod. It gives either an error, or a model whose ids and values all hold. */
#include "inspect/values.h"
#include "loaded_once.h"
#include "schema/lookup.h"
#include "schema/mod.h"

#include <stdlib.h>

enum { SIZE_LIMIT = 1 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static void require(bool holds)
{
    if (!holds)
        abort();
}

static const Model *game(void)
{
    return loaded_once("tests/reader/schema/modded.yaml");
}

/* Printing follows every pointer in a value. */
static void check_record(Arena *arena, const Fields *fields, const Value *record)
{
    require(record->count == hasa_field_count(fields) && !record->dispute);
    for (size_t i = 0; i < record->count; i++)
        require(*hasa_field_text(arena, hasa_field_at(fields, i), record->items[i], NUMBERS_IN_DECIMAL));
}

static void check_type(Arena *arena, const Model *model, const EntityType *type)
{
    const EntityType *compiled = hasa_find_entity_type(game(), (type->base ? type->base : type)->header.name);
    require(compiled && model->entity_types[type->id - 1] == type);
    require(type->part_count == compiled->part_count && type->initial_state < compiled->state_count);
    check_record(arena, &model->common.fields, type->common);
    check_record(arena, &model->props.fields, type->props);
    for (size_t i = 0; i < type->part_count; i++) {
        const Part *part = &type->parts[i];
        require(part->component == compiled->parts[i].component);
        check_record(arena, &part->component->fields, part->values);
        check_record(arena, &part->component->props, part->props);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    Reader reader = {.arena = &arena, .diagnostics = &diagnostics, .size_limit = SIZE_LIMIT};
    const Node *root = hasa_read_memory(&reader, "mod.yaml", (const char *)bytes, length);
    const Mod *mod = root && diagnostics.error_count == 0 ? hasa_read_mod(&reader, game(), root) : NULL;
    require(!mod == (diagnostics.error_count > 0));
    hasa_diagnostics_write(&diagnostics, false, &(Text){.arena = &arena});
    for (size_t i = 0; mod && i < mod->type_count; i++)
        check_type(&arena, mod->model, mod->types[i]);
    for (size_t i = 0; mod && i < mod->entry_count; i++) {
        const ModEntry *changed = &mod->entries[i];
        require(changed->table->entries[changed->entry->id - 1] == changed->entry);
        require(changed->entry->values->items[0]->integer >= 1); /* `range` is required, and has that minimum */
        check_record(&arena, &changed->table->record.fields, changed->entry->values);
    }
    hasa_arena_free(&arena);
    return 0;
}
