#include "inspect/json_schema.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/pipeline.h"

enum { OPTION_OUTPUT };

static const Option options[] = {
    [OPTION_OUTPUT] = {.name = "output", .letter = 'o', .value = "FILE", .help = "Write to FILE instead of printing."},
};

static bool json_schema(Job *job)
{
    const Model *model = NULL;
    if (job->arguments.operands.count) {
        Reader reader = job_reader(job);
        const Spelling *spelling = hasa_load_checked(&reader, job->arguments.operands.items[0]);
        if (!spelling)
            return false;
        model = spelling->model;
    }
    Text text = {.arena = job->arena};
    if (!hasa_render_json_schema(job->diagnostics, model, &text))
        return false;

    const char *path = option_value(job, OPTION_OUTPUT);
    if (!path) {
        fputs(hasa_text_string(&text), job->out);
        return true;
    }
    Outputs outputs = {.diagnostics = job->diagnostics};
    hasa_outputs_add(&outputs, path, text, JSON_SCHEMA_MARK);
    return hasa_outputs_write(&outputs);
}

const Command hasa_json_schema_command = {
    .name = "json-schema",
    .summary = "Print a JSON Schema, with which editors check and complete schemas.",
    .details = "Given a SCHEMA, it also completes that project's own names, and checks the values of its fields.\n",
    .operands = "[SCHEMA]",
    .most_operands = 1,
    .options = options,
    .option_count = COUNT_OF(options),
    .run = json_schema,
};
