#include "diff/diff.h"

#include "cli/command.h"
#include "schema/schema.h"

static const Model *load_operand(const Job *job, size_t position)
{
    Reader reader = job_reader(job);
    reader.is_old_schema = position == 0;
    return hasa_schema_load(&reader, job->arguments.operands.items[position]);
}

static bool diff(Job *job)
{
    const Model *old = load_operand(job, 0), *next = load_operand(job, 1);
    if (job->diagnostics->error_count)
        return false;
    job->diagnostics->print_limit = SIZE_MAX;
    hasa_diff(job->diagnostics, old, next);
    return true;
}

const Command hasa_diff_command = {
    .name = "diff",
    .summary = "List the changes to a schema that would stop an old save from opening.",
    .details = "It exits 1 if there are any.\n",
    .operands = "OLD NEW",
    .fewest_operands = 2,
    .most_operands = 2,
    .run = diff,
};
