#include "inspect/show.h"
#include "cli/command.h"
#include "cli/pipeline.h"
#include "inspect/public_model.h"
#include "schema/lookup.h"

enum { OPTION_JSON };

static const Option options[] = {
    [OPTION_JSON] = {.name = "json", .help = "Print the whole model, or TYPE's entry in it, as JSON."},
};

static const Definition *find(const Job *job, const Model *model, const char *name)
{
    const Definition *definition = hasa_find_definition(model, name);
    if (definition)
        return definition;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < model->definition_count; i++)
        hasa_suggest(&suggestion, model->definitions[i].header->name);
    hasa_error(job->diagnostics, (Location){0}, "'%s' defines nothing named '%s'%s", model->files[0], name,
               hasa_did_you_mean(job->arena, &suggestion));
    return NULL;
}

static bool write_text(const Job *job, const Model *model, const Definition *only, Text *out)
{
    Data *view = hasa_data_object(job->arena);
    Data *entries = hasa_data_set_list(view, "entries");
    if (only)
        hasa_data_push(entries, hasa_show_definition(job->arena, model, only));
    for (size_t i = 0; !only && i < model->entity_type_count; i++)
        if (!model->entity_types[i]->abstract)
            hasa_data_push(entries, hasa_show_entity_type(job->arena, model, model->entity_types[i]));
    return hasa_render_embedded(job->diagnostics, "show", view, out);
}

static bool show(Job *job)
{
    Reader reader = job_reader(job);
    const Words *operands = &job->arguments.operands;
    const Spelling *spelling = hasa_load_checked(&reader, operands->items[0]);
    if (!spelling)
        return false;
    const Definition *only = operands->count > 1 ? find(job, spelling->model, operands->items[1]) : NULL;
    if (operands->count > 1 && !only)
        return false;

    Text text = {.arena = job->arena};
    if (option_value(job, OPTION_JSON))
        hasa_data_write_json(only ? hasa_publish_definition(spelling, only) : hasa_publish_model(spelling), &text);
    else if (!write_text(job, spelling->model, only, &text))
        return false;
    fputs(hasa_text_string(&text), job->out);
    return true;
}

const Command hasa_show_command = {
    .name = "show",
    .summary = "Print entity types as they are after inheritance.",
    .details = "Each value comes with the type and the line that set it. Without TYPE it prints every entity type that "
               "is not\n"
               "abstract. TYPE may also name any other definition, such as a component or a data table.\n",
    .operands = "SCHEMA [TYPE]",
    .fewest_operands = 1,
    .most_operands = 2,
    .options = options,
    .option_count = COUNT_OF(options),
    .run = show,
};
