#include "cli/command.h"
#include "cli/pipeline.h"
#include "scene/scene.h"

enum { OPTION_SCENE, OPTION_MOD };

static const Option options[] = {
    [OPTION_SCENE] = {.name = "scene",
                      .value = "FILE",
                      .repeats = true,
                      .help = "Also check this scene or save against the schema. May be repeated."},
    [OPTION_MOD] = {.name = "mod",
                    .value = "FILE",
                    .repeats = true,
                    .help = "Also check this mod, and apply it before any scene is checked. May be repeated."},
};

static bool check(Job *job)
{
    Reader reader = job_reader(job);
    const Spelling *spelling = hasa_load_checked(&reader, job->arguments.operands.items[0]);
    if (!spelling || !hasa_check_c_size(job->diagnostics, spelling))
        return false;
    const Words *mods = &job->arguments.options[OPTION_MOD], *scenes = &job->arguments.options[OPTION_SCENE];
    ModdedModel schema = {.model = spelling->model};
    for (size_t i = 0; i < mods->count; i++)
        if (!hasa_add_mod(&schema, job->arena, job->diagnostics, (SceneSource){.path = mods->items[i]}, NULL))
            return false; /* what follows may build on it */
    for (size_t i = 0; i < scenes->count; i++)
        hasa_scene_read(&(Scene){.schema = schema}, job->arena, job->diagnostics,
                        (SceneSource){.path = scenes->items[i]});
    return true;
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
