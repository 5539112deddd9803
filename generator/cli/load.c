#include "cli/command.h"
#include "cli/pipeline.h"

#include "c/name_check.h"
#include "schema/schema.h"

/* Names are checked after other errors too, so that one run reports them all. */
static const Spelling *check_for_c(const Reader *reader, const Model *model)
{
    if (!model)
        return NULL;
    Spelling *spelling = ARENA_NEW(reader->arena, Spelling);
    *spelling = hasa_spelling(reader->arena, model);
    hasa_check_c_names(reader->diagnostics, spelling);
    return reader->diagnostics->error_count == 0 ? spelling : NULL;
}

const Spelling *hasa_load_checked(Reader *reader, const char *path)
{
    return check_for_c(reader, hasa_schema_load(reader, path));
}

const Spelling *hasa_load_checked_memory(Reader *reader, const char *path, const char *bytes, size_t length)
{
    return check_for_c(reader, hasa_schema_load_memory(reader, path, bytes, length));
}

void hasa_add_schema_inputs(Arena *arena, const Model *model, Words *inputs)
{
    for (size_t i = 0; i < model->file_count; i++)
        *ARENA_PUSH(arena, const char *, inputs->items, inputs->count) = model->files[i];
    for (size_t i = 0; i < model->folder_count; i++)
        *ARENA_PUSH(arena, const char *, inputs->items, inputs->count) = model->folders[i];
}
