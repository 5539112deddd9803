/* Reports the settings of an entity type that unrelated ancestors disagree on. */
#include "schema/draft.h"

static void report_settings(Loader *loader, Draft *draft, const Setting *left, const Setting *right, const Place *place)
{
    static const char *const subjects[] = {
        [SETTING_PRESENCE] = "the presence",
        [SETTING_TYPE] = "the 'type'",
        [SETTING_SLOT] = "the 'slot'",
        [SETTING_MASK] = "the state mask",
        [SETTING_WHEN] = "the 'when'",
        [SETTING_WHEN_ANY] = "the 'when'",
        [SETTING_UNLESS] = "the 'unless'",
        [SETTING_ENABLED] = "the 'enabled'",
        [SETTING_KEEP] = "the 'keep'",
        [SETTING_BEFORE] = "the 'before'",
        [SETTING_INITIAL] = "the 'initial' state",
        [SETTING_WIRE] = "link",
        [SETTING_TRANSITION] = "the transitions from",
    };
    const char *subject = left->kind == SETTING_INITIAL && place ? "the 'state'" : subjects[left->kind];
    hasa_report_dispute(loader, &draft->heir,
                        &(Dispute){{&left->setter->heir, &right->setter->heir}, {left->at, right->at}},
                        &(Place){subject, left->key, place},
                        left->kind == SETTING_PRESENCE ? "name it, or list it under 'without'," : "set it");
}

static const Setting *find_rival(Loader *loader, const Member *member, size_t position)
{
    if (member->settings[position]->kind >= SETTING_DOC || !hasa_spend(loader, position))
        return NULL;
    for (size_t i = 0; i < position; i++)
        if (hasa_settings_clash(loader, member->settings[i], member->settings[position]))
            return member->settings[i];
    return NULL;
}

static void report_member(Loader *loader, Draft *draft, const Member *member, const Place *place)
{
    if (member->broken)
        return;
    bool reported[SETTING_KIND_COUNT] = {0};
    for (size_t i = 1; member->disputed && i < member->count; i++) {
        const Setting *setting = member->settings[i];
        const Setting *rival = reported[setting->kind] && !setting->key ? NULL : find_rival(loader, member, i);
        if (rival)
            report_settings(loader, draft, rival, setting, place);
        reported[setting->kind] |= rival != NULL;
    }
    if (member->values && !reported[SETTING_TYPE])
        hasa_report_disputed_values(loader, &draft->heir, hasa_fields_of(loader, member), member->values, place);
    if (member->props && !reported[SETTING_TYPE])
        hasa_report_disputed_values(loader, &draft->heir, &loader->components[hasa_type_of(member)->position].props,
                                    member->props, place);
}

static void report_members(Loader *loader, Draft *draft, Members members, const char *noun)
{
    for (size_t i = 0; i < members.count; i++)
        report_member(loader, draft, members.items[i], &(Place){noun, members.items[i]->symbol->name, NULL});
}

void hasa_report_disputes(Loader *loader, Draft *draft)
{
    report_member(loader, draft, draft->machine, NULL);
    report_member(loader, draft, draft->common, KEY_OF("common", NULL));
    report_member(loader, draft, draft->props, KEY_OF("props", NULL));
    report_members(loader, draft, draft->parts, "part");
    report_members(loader, draft, draft->children, "child");
}
