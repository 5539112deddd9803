/* A libFuzzer target: any bytes as a Tiled map. It gives either a scene or an error, never both. */
#include "loaded_once.h"
#include "tiled/tiled.h"

#include <stdlib.h>

enum { SIZE_LIMIT = 1 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    Reader reader = {.arena = &arena, .diagnostics = &diagnostics, .size_limit = SIZE_LIMIT};
    const Model *model = loaded_once("tests/generator/tiled/crypt.yaml");
    /* This path is where its template and tileset are looked for. */
    const Source *source =
        hasa_source_in_memory(&reader, "tests/generator/tiled/fuzz.tmx", (const char *)bytes, length);
    const ImportOptions options = {.fields = {"pos", "size", "angle", "path"}, .anchor = ANCHOR_CENTER};
    TiledMap map;
    Text scene;
    bool accepted = source && hasa_read_tiled_map(&reader, source, &(NameMap){0}, &map) &&
                    hasa_import_map(&diagnostics, model, &map, &options, &scene);
    hasa_diagnostics_write(&diagnostics, false, &(Text){.arena = &arena});
    if (accepted != (diagnostics.error_count == 0))
        abort();
    hasa_arena_free(&arena);
    return 0;
}
