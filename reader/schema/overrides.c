/* Which settings override which. */
#include "schema/draft.h"

#include <string.h>

bool hasa_definition_is(Loader *loader, const Definition *definition, const Definition *other)
{
    if (definition == other)
        return true;
    if (definition->kind == DEFINITION_COMPONENT)
        return hasa_component_is(&loader->components[definition->position], &loader->components[other->position]);
    return hasa_descends(loader, &loader->drafts[definition->position].heir, &loader->drafts[other->position].heir);
}

const Setting *hasa_setting_of(const Member *member, SettingKind kind)
{
    for (size_t i = member->count; i-- > 0;)
        if (member->settings[i]->kind == kind)
            return member->settings[i];
    return NULL;
}

const Definition *hasa_type_of(const Member *member)
{
    const Setting *setting = hasa_setting_of(member, SETTING_TYPE);
    return setting ? setting->definition : NULL;
}

bool hasa_depends_on_type(const Setting *setting)
{
    return setting->kind == SETTING_VALUES || setting->kind == SETTING_WIRE || setting->kind == SETTING_CONTENTS ||
           setting->kind == SETTING_INITIAL;
}

bool hasa_setting_applies(Loader *loader, const Setting *setting, const Definition *type)
{
    return !setting->definition || (type && hasa_definition_is(loader, type, setting->definition));
}

static bool same_subject(const Setting *left, const Setting *right)
{
    bool keyed = left->kind == SETTING_WIRE || left->kind == SETTING_TRANSITION;
    return left->kind == right->kind && (!keyed || strcmp(left->key, right->key) == 0);
}

static bool adds_up(const Setting *setting)
{
    return setting->kind == SETTING_WAS || setting->kind == SETTING_VALUES || setting->kind == SETTING_CONTENTS;
}

/* Whether `later` cancels `earlier`, given that it comes from a descendant. */
static bool overrides(const Setting *later, const Setting *earlier)
{
    if (later->kind == SETTING_RESET)
        return true;
    if (later->kind == SETTING_DROP && hasa_depends_on_type(earlier))
        return true;
    return !adds_up(later) && same_subject(later, earlier);
}

static bool same_names(Loader *loader, Names left, Names right)
{
    if (left.count != right.count)
        return false;
    for (size_t l = 0; l < left.count && hasa_spend(loader, right.count); l++) {
        size_t r = 0;
        while (r < right.count && strcmp(left.items[l].text, right.items[r].text) != 0)
            r++;
        if (r == right.count)
            return false;
    }
    return true;
}

bool hasa_settings_clash(Loader *loader, const Setting *left, const Setting *right)
{
    if (left->kind >= SETTING_DOC || !same_subject(left, right))
        return false;
    if (left->kind == SETTING_TYPE || left->kind == SETTING_SLOT)
        return left->definition != right->definition;
    return left->flag != right->flag || !same_names(loader, left->names, right->names);
}

static bool has_clash(Loader *loader, const Member *member)
{
    for (size_t i = 1; i < member->count; i++) {
        if (member->settings[i]->kind >= SETTING_DOC || !hasa_spend(loader, i))
            continue;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (hasa_settings_clash(loader, member->settings[i], member->settings[earlier]))
                return true;
    }
    return false;
}

Member *hasa_edit_member(Loader *loader, const Member *member, size_t room)
{
    Member *copy = ARENA_NEW(loader->arena, Member);
    *copy = *member;
    copy->settings = ARENA_ARRAY(loader->arena, const Setting *, member->count + room);
    for (size_t i = 0; i < member->count; i++)
        copy->settings[i] = member->settings[i];
    return copy;
}

void hasa_add_setting(Loader *loader, Member *member, Setting setting)
{
    Setting *latest = ARENA_NEW(loader->arena, Setting);
    *latest = setting;
    latest->serial = ++loader->setting_count;
    size_t kept = 0;
    loader->steps += member->count;
    for (size_t i = 0; i < member->count; i++)
        if (!overrides(latest, member->settings[i]))
            member->settings[kept++] = member->settings[i];
    member->settings[kept] = latest;
    member->count = kept + 1;
}

const Member *hasa_end_edit(Loader *loader, Member *member)
{
    member->disputed = member->disputed && has_clash(loader, member);
    return member;
}

/* Settings while they are gathered, from the latest to the earliest. */
typedef struct Gathering {
    const Setting **first; /* the list grows downwards */
    size_t count;
    const Setting **overriders; /* those of them that can override */
    size_t overrider_count;
    bool cancels; /* one of them can override settings that add up */
} Gathering;

static void gather(Loader *loader, Gathering *gathering, const Setting *setting)
{
    size_t rivals = adds_up(setting) && !gathering->cancels ? 0 : gathering->overrider_count;
    loader->steps += rivals;
    for (size_t i = 0; i < rivals; i++) {
        const Setting *later = gathering->overriders[i];
        if (overrides(later, setting) && hasa_descends(loader, &later->setter->heir, &setting->setter->heir))
            return;
    }
    *--gathering->first = setting;
    gathering->count++;
    gathering->cancels |= setting->kind >= SETTING_DROP;
    if (!adds_up(setting))
        gathering->overriders[gathering->overrider_count++] = setting;
}

static bool has_these_settings(const Member *member, const Gathering *gathering)
{
    return member->count == gathering->count && memcmp((const void *)member->settings, (const void *)gathering->first,
                                                       member->count * sizeof(Setting *)) == 0;
}

/* A member that is absent keeps only the settings that say so. */
static void settle_presence(Member *member)
{
    member->absent = member->symbol != NULL;
    for (size_t i = 0; i < member->count; i++)
        if (member->settings[i]->kind == SETTING_PRESENCE && member->settings[i]->flag)
            member->absent = false;
    if (!member->absent)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < member->count; i++)
        if (member->settings[i]->kind == SETTING_PRESENCE)
            member->settings[kept++] = member->settings[i];
    member->count = kept;
}

const Fields *hasa_fields_of(const Loader *loader, const Member *member)
{
    const Definition *type = hasa_type_of(member);
    if (type && type->kind == DEFINITION_COMPONENT)
        return &loader->components[type->position].fields;
    return member->record ? &member->record->fields : &loader->model->common.fields;
}

static const Value *base_of(const Loader *loader, const Member *member, const Definition *type)
{
    if (!type)
        return member->record ? member->record->initial : NULL;
    if (type->kind == DEFINITION_COMPONENT)
        return loader->components[type->position].initial;
    return loader->drafts[type->position].common->values;
}

static const Value *merge_settings(Loader *loader, const Member *member, const Fields *fields, const Value *base,
                                   bool are_props)
{
    if (!base || !hasa_setting_of(member, SETTING_VALUES))
        return base;
    Change *changes = ARENA_ARRAY(loader->arena, Change, member->count);
    size_t count = 0;
    for (size_t i = 0; i < member->count; i++) {
        const Setting *setting = member->settings[i];
        if (setting->kind == SETTING_VALUES && setting->flag == are_props &&
            hasa_setting_applies(loader, setting, hasa_type_of(member)))
            changes[count++] = (Change){&setting->setter->heir, setting->before, setting->after};
    }
    return hasa_merge_record(loader, fields, base, changes, count);
}

void hasa_merge_values(Loader *loader, Member *member)
{
    const Definition *type = hasa_type_of(member);
    member->values =
        merge_settings(loader, member, hasa_fields_of(loader, member), base_of(loader, member, type), false);
    const Component *component =
        type && type->kind == DEFINITION_COMPONENT ? &loader->components[type->position] : NULL;
    member->props =
        component ? merge_settings(loader, member, &component->props, component->initial_props, true) : NULL;
}

const Member *hasa_merge_members(Loader *loader, const Member *left, const Member *right)
{
    if (left == right || right->count == 0)
        return left;
    if (left->count == 0)
        return right;
    size_t l = left->count;
    size_t r = right->count;
    Gathering gathering = {.first = ARENA_ARRAY(loader->arena, const Setting *, l + r) + l + r,
                           .overriders = ARENA_ARRAY(loader->arena, const Setting *, l + r)};
    while (l + r > 0) {
        if (!hasa_spend(loader, 1))
            return left;
        uint32_t from_left = l > 0 ? left->settings[l - 1]->serial : 0;
        uint32_t from_right = r > 0 ? right->settings[r - 1]->serial : 0;
        gather(loader, &gathering, from_left >= from_right ? left->settings[l - 1] : right->settings[r - 1]);
        l -= l > 0 && from_left >= from_right;
        r -= r > 0 && from_right >= from_left;
    }
    if (has_these_settings(left, &gathering))
        return left;
    if (has_these_settings(right, &gathering))
        return right;

    Member *merged = ARENA_NEW(loader->arena, Member);
    *merged = (Member){.symbol = left->symbol,
                       .record = left->record,
                       .settings = gathering.first,
                       .count = gathering.count,
                       .broken = left->broken || right->broken};
    settle_presence(merged);
    merged->disputed = has_clash(loader, merged);
    hasa_merge_values(loader, merged);
    return merged;
}
