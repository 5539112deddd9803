#include "cli/command.h"
#include "cli/output.h"
#include "cli/pipeline.h"
#include "tiled/measures.h"

enum { OPTION_OUTPUT, OPTION_POSITION, OPTION_DEPFILE };

static const Option options[] = {
    [OPTION_OUTPUT] =
        {.name = "output", .letter = 'o', .value = "FILE", .required = true, .help = "The JSON file to write."},
    [OPTION_POSITION] = {.name = "position",
                         .value = "FIELD",
                         .help = "Leave out this field, which 'hasa import' fills in."},
    [OPTION_DEPFILE] = {.name = "depfile",
                        .value = "FILE",
                        .help = "List the files that were read, for Make or Ninja."},
};

static bool has_placeable_type(const Model *model)
{
    for (size_t i = 0; i < model->entity_type_count; i++)
        if (!model->entity_types[i]->abstract)
            return true;
    return false;
}

static bool tiled_types(Job *job)
{
    Reader reader = job_reader(job);
    const Spelling *spelling = hasa_load_checked(&reader, job->arguments.operands.items[0]);
    const char *position = option_value(job, OPTION_POSITION), *depfile = option_value(job, OPTION_DEPFILE);
    if (!spelling)
        return false;
    const Model *model = spelling->model;
    if (!has_placeable_type(model)) {
        hasa_error(job->diagnostics, (Location){0}, "'%s' has no entity type to place in a map", model->files[0]);
        return false;
    }
    if (!hasa_check_measures(job->diagnostics, model, &(ImportOptions){.fields[MEASURE_POSITION] = position}))
        return false;
    Text text = {.arena = job->arena};
    hasa_write_tiled_types(model, position, &text);

    Outputs outputs = {.diagnostics = job->diagnostics};
    hasa_outputs_add(&outputs, option_value(job, OPTION_OUTPUT), text, TILED_TYPES_MARK);
    Words inputs = {0};
    hasa_add_schema_inputs(job->arena, model, &inputs);
    return (!depfile || hasa_outputs_add_depfile(&outputs, depfile, inputs.items, inputs.count)) &&
           hasa_outputs_write(&outputs);
}

const Command hasa_tiled_types_command = {
    .name = "tiled-types",
    .summary = "Write the entity types, their fields and enums for the map editor Tiled to import.",
    .operands = "SCHEMA",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = options,
    .option_count = COUNT_OF(options),
    .run = tiled_types,
};
