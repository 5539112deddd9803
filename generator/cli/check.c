#include "cli/command.h"
#include "cli/pipeline.h"

static bool check(Job *job)
{
    Reader reader = job_reader(job);
    return hasa_load_checked(&reader, job->arguments.operands.items[0]) != NULL;
}

const Command hasa_check_command = {
    .name = "check",
    .summary = "Report a schema's mistakes, and write nothing.",
    .operands = "SCHEMA",
    .fewest_operands = 1,
    .most_operands = 1,
    .run = check,
};
