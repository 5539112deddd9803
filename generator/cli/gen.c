#include "cli/command.h"
#include "cli/output.h"
#include "cli/pipeline.h"
#include "os/system.h"

enum { OPTION_OUTPUT, OPTION_DEPFILE, OPTION_CHECK };

static const Option options[] = {
    [OPTION_OUTPUT] = {.name = "output",
                       .letter = 'o',
                       .value = "DIR",
                       .required = true,
                       .help = "The folder to write to, created if need be."},
    [OPTION_DEPFILE] = {.name = "depfile",
                        .value = "FILE",
                        .help = "Also list the files that were read, for Ninja or Make."},
    [OPTION_CHECK] = {.name = "check", .help = "Write nothing, and exit 1 if DIR is out of date."},
};

static const char *output_path(const Job *job, const Model *model, const char *ending)
{
    const char *name = hasa_arena_format(job->arena, "%s%s", model->stem, ending);
    return hasa_os_join(job->arena, option_value(job, OPTION_OUTPUT), name);
}

static bool gen(Job *job)
{
    Reader reader = job_reader(job);
    const Spelling *spelling = hasa_load_checked(&reader, job->arguments.operands.items[0]);
    GeneratedC code;
    if (!spelling || !hasa_render_c(job->diagnostics, spelling, &code))
        return false;

    const Model *model = spelling->model;
    Outputs outputs = {.diagnostics = job->diagnostics};
    hasa_outputs_add(&outputs, output_path(job, model, ".gen.h"), code.header, GENERATED_C_MARK);
    hasa_outputs_add(&outputs, output_path(job, model, ".gen.c"), code.source, GENERATED_C_MARK);
    if (option_value(job, OPTION_CHECK))
        return hasa_outputs_check(&outputs);

    const char *depfile = option_value(job, OPTION_DEPFILE);
    if (depfile && !hasa_outputs_add_depfile(&outputs, depfile, model->files, model->file_count))
        return false;
    return hasa_outputs_write(&outputs);
}

const Command hasa_gen_command = {
    .name = "gen",
    .summary = "Generate C from a schema.",
    .details = "For NAME.yaml it writes NAME.gen.h and NAME.gen.c. A file that would not change is not touched, and\n"
               "nothing is written after an error.\n",
    .operands = "SCHEMA",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = options,
    .option_count = COUNT_OF(options),
    .run = gen,
};
