#include "inspect/json_schema.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/pipeline.h"
#include "inspect/values.h"

#include <string.h>

enum { OPTION_OUTPUT, OPTION_FOR, OPTION_DEPFILE };

static const Option options[] = {
    [OPTION_OUTPUT] = {.name = "output", .letter = 'o', .value = "FILE", .help = "Write to FILE instead of printing."},
    [OPTION_FOR] = {.name = "for",
                    .value = "KIND",
                    .help = "The files that it describes: schema, which is the default, scene or mod."},
    [OPTION_DEPFILE] = {.name = "depfile",
                        .value = "FILE",
                        .help = "With SCHEMA and --output: list the files that were read, for Make or Ninja."},
};

static bool read_kind(const Job *job, FileKind *kind)
{
    const char *name = option_value(job, OPTION_FOR);
    for (*kind = 0; *kind < FILE_KIND_COUNT; ++*kind)
        if (!name || strcmp(name, hasa_file_kind_name(*kind)) == 0)
            return true;
    hasa_error(job->diagnostics, (Location){0}, "--for takes schema, scene or mod, not '%s'",
               hasa_printable(job->arena, name));
    return false;
}

static bool add_depfile(const Job *job, Outputs *outputs, const Model *model)
{
    Words inputs = {0};
    hasa_add_schema_inputs(job->arena, model, &inputs);
    return hasa_outputs_add_depfile(outputs, option_value(job, OPTION_DEPFILE), inputs.items, inputs.count);
}

static bool json_schema(Job *job)
{
    FileKind kind = FILE_SCHEMA;
    if (!read_kind(job, &kind))
        return false;
    const Model *model = NULL;
    if (job->arguments.operands.count) {
        Reader reader = job_reader(job);
        const Spelling *spelling = hasa_load_checked(&reader, job->arguments.operands.items[0]);
        if (!spelling)
            return false;
        model = spelling->model;
    }
    Text text = {.arena = job->arena};
    if (!hasa_write_json_schema(job->diagnostics, model, kind, &text))
        return false;

    const char *path = option_value(job, OPTION_OUTPUT);
    bool wants_depfile = option_value(job, OPTION_DEPFILE) != NULL;
    if (wants_depfile && !(path && model)) {
        hasa_error(job->diagnostics, (Location){0}, "--depfile needs a SCHEMA and --output");
        return false;
    }
    if (!path) {
        fputs(hasa_text_string(&text), job->out);
        return true;
    }
    Outputs outputs = {.diagnostics = job->diagnostics};
    hasa_outputs_add(&outputs, path, text, JSON_SCHEMA_MARK);
    return (!wants_depfile || add_depfile(job, &outputs, model)) && hasa_outputs_write(&outputs);
}

const Command hasa_json_schema_command = {
    .name = "json-schema",
    .summary = "Print a JSON Schema, with which editors check and complete schemas, scenes or mods.",
    .details = "Given a SCHEMA, it also completes that project's own names, and checks the values of its fields.\n",
    .operands = "[SCHEMA]",
    .most_operands = 1,
    .options = options,
    .option_count = COUNT_OF(options),
    .run = json_schema,
};
