#include "cli/command.h"
#include "cli/pipeline.h"
#include "scene/scene.h"

enum { OPTION_SCENE };

static const Option options[] = {
    [OPTION_SCENE] = {.name = "scene",
                      .value = "FILE",
                      .repeats = true,
                      .help = "Also check this scene or save against the schema. May be repeated."},
};

static bool check(Job *job)
{
    Reader reader = job_reader(job);
    const Spelling *spelling = hasa_load_checked(&reader, job->arguments.operands.items[0]);
    const Words *paths = &job->arguments.options[OPTION_SCENE];
    for (size_t i = 0; spelling && i < paths->count; i++)
        hasa_scene_read(&(Scene){.model = spelling->model}, job->arena, job->diagnostics,
                        (SceneSource){.path = paths->items[i]});
    return spelling != NULL;
}

const Command hasa_check_command = {
    .name = "check",
    .summary = "Report a schema's mistakes, and write nothing.",
    .operands = "SCHEMA",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = options,
    .option_count = COUNT_OF(options),
    .run = check,
};
