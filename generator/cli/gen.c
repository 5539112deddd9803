#include "cli/command.h"
#include "cli/folder_options.h"
#include "cli/output.h"
#include "cli/pipeline.h"
#include "cli/user_templates.h"
#include "inspect/public_model.h"
#include "os/system.h"

enum { OPTION_TEMPLATE = FOLDER_OPTION_COUNT, OPTION_SPLIT };

static const Option options[] = {
    FOLDER_OPTIONS,
    [OPTION_TEMPLATE] = {.name = "template",
                         .value = "FILE",
                         .repeats = true,
                         .help = "Also render this Mustache template against the model."},
    [OPTION_SPLIT] = {.name = "split", .help = "Also write two headers that do not change with the entity types."},
};

static const char *output_path(const Job *job, const Model *model, const char *ending)
{
    const char *name = hasa_arena_format(job->arena, "%s%s", model->stem, ending);
    return hasa_os_join(job->arena, option_value(job, OPTION_OUTPUT), name);
}

static bool add_templates(Job *job, const Spelling *spelling, Outputs *outputs, Words *inputs)
{
    const Words *paths = &job->arguments.options[OPTION_TEMPLATE];
    hasa_arena_allow(job->arena, MAX_MEMORY);
    const Data *data = paths->count ? hasa_publish_model(spelling) : NULL;
    for (size_t i = 0; data && i < paths->count; i++) {
        Text text = {.arena = job->arena};
        if (!hasa_render_user_template(job->diagnostics, paths->items[i], data, inputs, &text))
            continue;
        const char *ending = hasa_user_template_ending(job->arena, paths->items[i]);
        hasa_outputs_add(outputs, output_path(job, spelling->model, ending), text, "");
    }
    job->arena->limit = 0; /* the files that are there already must not decide whether the schema is refused */
    return job->diagnostics->error_count == 0;
}

static bool gen(Job *job)
{
    Reader reader = job_reader(job);
    const Spelling *spelling = hasa_load_checked(&reader, job->arguments.operands.items[0]);
    bool split = option_value(job, OPTION_SPLIT) != NULL;
    GeneratedC code;
    if (!spelling || !hasa_render_c(job->diagnostics, spelling, split, &code))
        return false;

    const Model *model = spelling->model;
    Outputs outputs = {.diagnostics = job->diagnostics};
    hasa_outputs_add(&outputs, output_path(job, model, ".gen.h"), code.header, GENERATED_C_MARK);
    hasa_outputs_add(&outputs, output_path(job, model, ".gen.c"), code.source, GENERATED_C_MARK);
    if (split) {
        hasa_outputs_add(&outputs, output_path(job, model, ".components.gen.h"), code.components_header,
                         GENERATED_C_MARK);
        hasa_outputs_add(&outputs, output_path(job, model, ".states.gen.h"), code.states_header, GENERATED_C_MARK);
    }
    Words inputs = {0};
    hasa_add_schema_inputs(job->arena, model, &inputs);
    if (!add_templates(job, spelling, &outputs, &inputs))
        return false;
    if (option_value(job, OPTION_CHECK))
        return hasa_outputs_check(&outputs);

    const char *depfile = option_value(job, OPTION_DEPFILE);
    if (depfile && !hasa_outputs_add_depfile(&outputs, depfile, inputs.items, inputs.count))
        return false;
    return hasa_outputs_write(&outputs);
}

const Command hasa_gen_command = {
    .name = "gen",
    .summary = "Generate C from a schema.",
    .details = "For NAME.yaml it writes NAME.gen.h and NAME.gen.c, and for a template X.mustache also NAME.gen.X.\n"
               "With --split it also writes NAME.components.gen.h and NAME.states.gen.h.\n"
               "A file that would not change is not touched, and nothing is written after an error.\n",
    .operands = "SCHEMA",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = options,
    .option_count = COUNT_OF(options),
    .run = gen,
};
