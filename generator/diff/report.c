#include "diff/comparison.h"

static const char *key_of(const Diff *diff, const char *kind, const char *first, const char *second)
{
    return hasa_arena_format(diff->arena, "%s:%s:%s", kind, first, second);
}

bool hasa_diff_first_time(Diff *diff, const char *kind, const char *first, const char *second)
{
    size_t count = diff->seen.count;
    return hasa_name_map_add(diff->arena, &diff->seen, key_of(diff, kind, first, second), count) == count;
}

bool hasa_diff_is_new_pair(Diff *diff, const char *kind, const char *first, const char *second)
{
    const char *owner = diff->has_switches && diff->old_type ? diff->old_type->header.name : "";
    return hasa_diff_first_time(diff, kind, first,
                                *owner ? hasa_arena_format(diff->arena, "%s:%s", second, owner) : second);
}

bool hasa_diff_has_rival(Diff *diff, const char *first, const char *second, const char *claimant)
{
    bool is_new_claimant = hasa_diff_first_time(diff, key_of(diff, "claimant", first, second), claimant, "");
    return !hasa_diff_first_time(diff, "claim", first, second) && is_new_claimant;
}

bool hasa_diff_has_reported(const Diff *diff, const char *noun, const char *name)
{
    return hasa_name_map_find(&diff->seen, key_of(diff, noun, name, "")) != NAME_NOT_FOUND;
}

void hasa_diff_report_gone(Diff *diff, const char *noun, const char *name, Location was_at, const Header *owner)
{
    if (!hasa_diff_first_time(diff, noun, name, "") && !owner)
        return;
    bool has_place = owner && owner->at.source;
    if (owner)
        hasa_error(diff->diagnostics, has_place ? owner->at : was_at,
                   "%s has no %s '%s' any more; put that name under 'was' or 'retired'", owner->name, noun, name);
    else
        hasa_error(diff->diagnostics, was_at, "the %s '%s' is gone; put that name under 'was' or 'retired'", noun,
                   name);
    if (has_place)
        hasa_note(diff->diagnostics, was_at, "it was here");
}

void hasa_diff_report_merged(Diff *diff, const char *noun, const char *first, const char *second, Location at)
{
    hasa_error(diff->diagnostics, at, "this %s takes the place of both '%s' and '%s'; retire one of them", noun, first,
               second);
}
