#include "cli/command.h"
#include "cli/folder_options.h"
#include "cli/output.h"
#include "cli/pipeline.h"
#include "os/system.h"
#include "testgen/testgen.h"

static const Option options[] = {
    FOLDER_OPTIONS,
};

/* A template is named as the ending of its file. */
static bool add_file(const Job *job, Outputs *outputs, const Model *model, const char *ending, const Data *view)
{
    Text text = {.arena = job->arena};
    if (!hasa_render_embedded(job->diagnostics, ending, view, &text))
        return false;
    const char *name = hasa_arena_format(job->arena, "%s.%s", model->stem, ending);
    hasa_outputs_add(outputs, hasa_os_join(job->arena, option_value(job, OPTION_OUTPUT), name), text, GENERATED_C_MARK);
    return true;
}

static bool write_tests(Job *job)
{
    Reader reader = job_reader(job);
    const Spelling *spelling = hasa_load_checked(&reader, job->arguments.operands.items[0]);
    if (!spelling)
        return false;
    const Model *model = spelling->model;
    const Data *mocks = hasa_mocks_view(spelling);
    Outputs outputs = {.diagnostics = job->diagnostics};
    if (!add_file(job, &outputs, model, "test.c", hasa_suite_view(spelling)) ||
        !add_file(job, &outputs, model, "mocks.c", mocks))
        return false;

    /* The depfile leaves the header out: Ninja refuses one that names an output which the build does not declare. */
    bool checking = option_value(job, OPTION_CHECK) != NULL;
    const char *depfile = checking ? NULL : option_value(job, OPTION_DEPFILE);
    Words inputs = {0};
    hasa_add_schema_inputs(job->arena, model, &inputs);
    if (depfile && !hasa_outputs_add_depfile(&outputs, depfile, inputs.items, inputs.count))
        return false;
    return add_file(job, &outputs, model, "mocks.h", mocks) &&
           (checking ? hasa_outputs_check(&outputs) : hasa_outputs_write(&outputs));
}

const Command hasa_tests_command = {
    .name = "tests",
    .summary = "Generate a cmocka suite and mocks from a schema.",
    .details = "For NAME.yaml it writes NAME.test.c, NAME.mocks.c and NAME.mocks.h. With NAME.gen.c, libhasa and\n"
               "cmocka they make a program that checks the generated code against the schema.\n",
    .operands = "SCHEMA",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = options,
    .option_count = COUNT_OF(options),
    .run = write_tests,
};
