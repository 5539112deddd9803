/* The last pass over `entities`: checks each as a whole, and fills in those that are not abstract. */
#include "schema/draft.h"

#include <string.h>

/* A field cannot take over from one that is still there. */
static void check_moved_fields(Loader *loader, Draft *draft, const Fields *fields)
{
    for (size_t i = 0; i < hasa_field_count(fields) && hasa_spend(loader, 1); i++) {
        const Header *field = &hasa_field_at(fields, i)->header;
        for (size_t w = 0; w < field->was.count && hasa_spend(loader, draft->type.part_count); w++) {
            Name was = field->was.items[w];
            const char *dot = strchr(was.text, '.');
            const char *holder = dot ? hasa_arena_copy(loader->arena, was.text, (size_t)(dot - was.text)) : "";
            const Part *part = hasa_find_part(&draft->type, holder);
            const Fields *old_home = strcmp(holder, "common") == 0 ? &loader->model->common.fields
                                     : part && part->component     ? &part->component->fields
                                                                   : NULL;
            const Field *old = old_home ? hasa_find_field(old_home, dot + 1) : NULL;
            if (!old || &old->header == field || !hasa_first_time(loader, was.at, "moved", ""))
                continue;
            hasa_error(loader->diagnostics, was.at, "'%s' cannot be an earlier name of '%s': %s still has that field",
                       was.text, field->name, draft->place.name);
            hasa_note(loader->diagnostics, old->header.at, "it is defined here");
        }
    }
}

static void finish(Loader *loader, Draft *draft)
{
    const Model *model = loader->model;
    EntityType *type = &draft->type;
    hasa_finish_states(loader, draft);
    type->common = draft->common->values;
    type->props = draft->props->values;
    hasa_check_switch_values(loader, draft, &model->common.fields, type->common, KEY_OF("common", &draft->place));
    hasa_check_switch_values(loader, draft, &model->props.fields, type->props, KEY_OF("props", &draft->place));
    hasa_assemble_parts(loader, draft);
    hasa_list_children(loader, draft);
    if (draft->broken)
        return;
    hasa_check_required(loader, &draft->heir, &model->common.fields, type->common, KEY_OF("common", &draft->place));
    hasa_check_required(loader, &draft->heir, &model->props.fields, type->props, KEY_OF("props", &draft->place));
    if (loader->has_moved_fields)
        check_moved_fields(loader, draft, &model->common.fields);
    for (size_t i = 0; loader->has_moved_fields && i < type->part_count; i++)
        if (type->parts[i].component)
            check_moved_fields(loader, draft, &type->parts[i].component->fields);
}

/* Finishes a copy of an abstract type as far as it goes. */
static void make_preview(Loader *loader, Draft *draft)
{
    Draft *copy = ARENA_NEW(loader->arena, Draft);
    *copy = *draft;
    copy->broken = loader->is_quiet = true;
    finish(loader, copy);
    loader->is_quiet = false;
    draft->type.preview = &copy->type;
}

static void check_switch_history(Loader *loader, Switches switches, History history, Names retired)
{
    bool has_history = retired.count > 0;
    for (size_t i = 0; i < switches.count; i++)
        has_history |= switches.items[i].header.was.count > 0;
    for (size_t i = 0; has_history && i < switches.count; i++)
        hasa_add_history(loader, &history, &switches.items[i].header);
    hasa_check_history(loader, &history, retired);
}

static void check_member_history(Loader *loader, Members members, History history, Names retired)
{
    bool has_history = retired.count > 0;
    for (size_t i = 0; i < members.count && hasa_spend(loader, members.items[i]->count); i++)
        has_history |= hasa_setting_of(members.items[i], SETTING_WAS) != NULL;
    if (!has_history)
        return;
    Header *headers = ARENA_ARRAY(loader->arena, Header, members.count);
    for (size_t i = 0; i < members.count; i++) {
        headers[i] = hasa_header_of(loader, members.items[i]);
        if (!members.items[i]->absent)
            hasa_add_history(loader, &history, &headers[i]);
    }
    hasa_check_history(loader, &history, retired);
}

static void check_history(Loader *loader, const Draft *draft)
{
    Names retired = draft->type.header.retired;
    check_switch_history(loader, draft->states, (History){.noun = "a state", .section = "states"}, retired);
    check_switch_history(loader, draft->conditions, (History){.noun = "a condition", .section = "conditions"}, retired);
    check_member_history(loader, draft->parts, (History){.noun = "a part", .section = "parts"}, retired);
    check_member_history(loader, draft->children, (History){.noun = "a child", .section = "children"}, retired);
}

void hasa_finish_entities(Loader *loader)
{
    for (size_t i = 0; i < loader->model->entity_type_count && !loader->exhausted; i++) {
        Draft *draft = loader->draft_order[i];
        loader->current = &draft->type.header;
        if (draft->type.abstract && hasa_spend(loader, draft->parts.count + draft->children.count))
            make_preview(loader, draft);
        /* What an abstract type leaves open, its heirs may settle. */
        if (draft->type.abstract && draft->has_heirs)
            continue;
        if (!draft->broken) {
            hasa_report_disputes(loader, draft);
            check_history(loader, draft);
        }
        if (hasa_spend(loader, draft->parts.count + draft->children.count) && !draft->type.abstract)
            finish(loader, draft);
    }
}

void hasa_check_pending_ofs(Loader *loader)
{
    for (size_t i = 0; i < loader->pending_of_count; i++) {
        const PendingOf *pending = &loader->pending_ofs[i];
        /* A type is the first member of its draft. */
        const Draft *draft = (const Draft *)pending->value->entity_type;
        bool is_known = !draft->broken;
        for (size_t p = 0; p < draft->parts.count; p++)
            is_known &= !draft->parts.items[p]->broken;
        if (hasa_spend(loader, 2 * draft->parts.count + 1) && is_known)
            hasa_check_of(loader->reader, pending->field, pending->value, &(Place){.name = pending->place});
    }
}
