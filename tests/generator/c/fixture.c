#include "fixture.h"

#include "c/name_check.h"
#include "schema/schema.h"
#include "support/files.h"
#include "support/test.h"

const char *check_schema(Arena *arena, const char *path, const char *yaml, Spelling *spelling)
{
    Diagnostics diagnostics = {.arena = arena};
    Reader reader = {.arena = arena, .diagnostics = &diagnostics};
    const Model *model = hasa_schema_load_memory(&reader, path, yaml, strlen(yaml));
    assert_non_null(model);
    Spelling checked = hasa_spelling(arena, model);
    hasa_check_c_names(&diagnostics, &checked);
    if (spelling)
        *spelling = checked;
    Text messages = {.arena = arena};
    hasa_diagnostics_write(&diagnostics, false, &messages);
    return hasa_text_string(&messages);
}

const char *file_text(Arena *arena, const char *path)
{
    size_t length = 0;
    char *bytes = test_read_file(path, &length);
    const char *text = hasa_arena_copy(arena, bytes, length);
    free(bytes);
    return text;
}
