#include "cli/command.h"
#include "cli/pipeline.h"
#include "schema/lookup.h"
#include "testgen/testgen.h"

static void report_unknown(const Job *job, const Model *model, const char *name)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < model->component_count; i++)
        hasa_suggest(&suggestion, model->components[i]->header.name);
    hasa_error(job->diagnostics, (Location){0}, "there is no component '%s' in %s%s", name, model->files[0],
               hasa_did_you_mean(job->arena, &suggestion));
    const Definition *other = hasa_find_definition(model, name);
    if (other)
        hasa_note(job->diagnostics, other->header->at, "'%s' is defined here, but only components have functions",
                  name);
}

/* By component id, or NULL if the command names none. */
static const bool *choose_components(const Job *job, const Model *model)
{
    const Words *operands = &job->arguments.operands;
    if (operands->count == 1)
        return NULL;
    bool *chosen = ARENA_ARRAY(job->arena, bool, model->component_count + 1);
    for (size_t i = 1; i < operands->count; i++) {
        const Component *component = hasa_find_component(model, operands->items[i]);
        if (component)
            chosen[component->id] = true;
        else
            report_unknown(job, model, operands->items[i]);
    }
    return chosen;
}

static bool print_stubs(Job *job)
{
    Reader reader = job_reader(job);
    const Spelling *spelling = hasa_load_checked(&reader, job->arguments.operands.items[0]);
    if (!spelling)
        return false;
    const bool *chosen = choose_components(job, spelling->model);
    Text text = {.arena = job->arena};
    if (job->diagnostics->error_count > 0 ||
        !hasa_render_embedded(job->diagnostics, "stubs.c", hasa_stubs_view(spelling, chosen), &text))
        return false;
    fputs(hasa_text_string(&text), job->out);
    return true;
}

const Command hasa_stubs_command = {
    .name = "stubs",
    .summary = "Print a skeleton of each function that you must write.",
    .details = "It covers the named components, or all of them. What it prints is a C file that compiles as it is.\n",
    .operands = "SCHEMA [COMPONENT...]",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = print_stubs,
};
