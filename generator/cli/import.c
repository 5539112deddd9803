#include "cli/command.h"
#include "cli/output.h"
#include "cli/pipeline.h"
#include "inspect/values.h"
#include "tiled/tiled.h"

#include <string.h>

/* The first are in the order of Measure. */
enum { OPTION_ANCHOR = MEASURE_COUNT, OPTION_TILES, OPTION_IGNORE, OPTION_OUTPUT, OPTION_DEPFILE };

/* A map's tile layers may be far larger than any schema. */
enum { MAP_SIZE_LIMIT = 64 << 20 };

static const Option options[] = {
    [MEASURE_POSITION] = {.name = "position",
                          .value = "FIELD",
                          .required = true,
                          .help = "The field that takes an object's position, such as pos, body.at or x,y."},
    [MEASURE_SIZE] = {.name = "size", .value = "FIELD", .help = "The field that takes its width and height."},
    [MEASURE_ROTATION] = {.name = "rotation",
                          .value = "FIELD",
                          .help = "The field that takes its rotation, in degrees clockwise."},
    [MEASURE_POINTS] = {.name = "points",
                        .value = "FIELD",
                        .help = "The list that takes the points of a polygon or polyline."},
    [OPTION_ANCHOR] = {.name = "anchor",
                       .value = "POINT",
                       .help = "Its position: top-left, which is the default, center, or Tiled's own origin."},
    [OPTION_TILES] = {.name = "tiles", .help = "Measure in tiles instead of pixels."},
    [OPTION_IGNORE] = {.name = "ignore",
                       .value = "NAME",
                       .repeats = true,
                       .help = "Leave out each layer, class and property of this name. May be repeated."},
    [OPTION_OUTPUT] =
        {.name = "output", .letter = 'o', .value = "SCENE", .required = true, .help = "The file to write."},
    [OPTION_DEPFILE] = {.name = "depfile",
                        .value = "FILE",
                        .help = "List the files that were read, for Make or Ninja."},
};

static bool read_options(const Job *job, ImportOptions *result)
{
    static const char *const anchors[ANCHOR_COUNT] = {
        [ANCHOR_TOP_LEFT] = "top-left", [ANCHOR_CENTER] = "center", [ANCHOR_ORIGIN] = "origin"};
    *result = (ImportOptions){.in_tiles = option_value(job, OPTION_TILES) != NULL};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        result->fields[measure] = option_value(job, measure);
    const char *anchor = option_value(job, OPTION_ANCHOR);
    for (; result->anchor < ANCHOR_COUNT; result->anchor++)
        if (!anchor || strcmp(anchor, anchors[result->anchor]) == 0)
            return true;
    hasa_error(job->diagnostics, (Location){0}, "--anchor takes top-left, center or origin, not '%s'",
               hasa_printable(job->arena, anchor));
    return false;
}

static bool import(Job *job)
{
    ImportOptions chosen;
    if (!read_options(job, &chosen))
        return false;
    Reader reader = job_reader(job);
    const Spelling *spelling = hasa_load_checked(&reader, job->arguments.operands.items[0]);
    reader = job_reader(job);
    reader.size_limit = MAP_SIZE_LIMIT;
    NameMap ignored = {0};
    const Words *names = &job->arguments.options[OPTION_IGNORE];
    for (size_t i = 0; i < names->count; i++)
        hasa_name_map_add(job->arena, &ignored, names->items[i], i);
    TiledMap map;
    Text scene;
    const Source *source = hasa_read_source(&reader, job->arguments.operands.items[1], (Location){0});
    if (!source || !hasa_read_tiled_map(&reader, source, &ignored, &map) || !spelling ||
        !hasa_import_map(job->diagnostics, spelling->model, &map, &chosen, &scene))
        return false;

    Outputs outputs = {.diagnostics = job->diagnostics};
    hasa_outputs_add(&outputs, option_value(job, OPTION_OUTPUT), scene, IMPORTED_SCENE_MARK);
    Words inputs = {0};
    for (size_t i = 0; i < map.file_count; i++)
        *ARENA_PUSH(job->arena, const char *, inputs.items, inputs.count) = map.files[i];
    hasa_add_schema_inputs(job->arena, spelling->model, &inputs);
    const char *depfile = option_value(job, OPTION_DEPFILE);
    return (!depfile || hasa_outputs_add_depfile(&outputs, depfile, inputs.items, inputs.count)) &&
           hasa_outputs_write(&outputs);
}

const Command hasa_import_command = {
    .name = "import",
    .summary = "Turn the objects of a Tiled map into a scene.",
    .details =
        "An object's class is its entity type, its name is its id, and its properties are values such as living.hp.\n",
    .operands = "SCHEMA MAP",
    .fewest_operands = 2,
    .most_operands = 2,
    .options = options,
    .option_count = COUNT_OF(options),
    .run = import,
};
