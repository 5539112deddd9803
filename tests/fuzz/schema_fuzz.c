/* A libFuzzer target: any bytes as a schema, through to its C. It gives either the C or an error, never both. */
#include "cli/pipeline.h"

#include <stdlib.h>

enum { SIZE_LIMIT = 1 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    Reader reader = {.arena = &arena, .diagnostics = &diagnostics, .size_limit = SIZE_LIMIT};
    GeneratedC generated;
    bool accepted = hasa_generate_memory(&reader, "tests/fuzz/game.yaml", (const char *)bytes, length, &generated);
    Text messages = {.arena = &arena};
    hasa_diagnostics_write(&diagnostics, false, &messages);
    if (accepted ? diagnostics.error_count > 0 || generated.source.length == 0 : messages.length == 0)
        abort();
    hasa_arena_free(&arena);
    return 0;
}
