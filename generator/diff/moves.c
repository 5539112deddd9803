/* Fields that have moved within their entity. Where one lands depends on what the saved slots hold. */
#include "diff/comparison.h"

/* A saved field that its own record no longer has. */
typedef struct Move {
    const Field *field;
    const NewRecord *from;
} Move;

/* One record of the loaded entity, and the fields that the save has for it already, or NULL. */
typedef struct Destination {
    const char *name;
    const Header *header;
    const Fields *fields, *saved;
} Destination;

/* The name of a saved field that stays in its record and becomes the one at this position, or NULL. */
static const char *resident_of(Destination to, size_t position)
{
    for (size_t i = 0; to.saved && i < hasa_field_count(to.saved); i++) {
        const Field *field = hasa_field_at(to.saved, i);
        if (!hasa_is_local(field) && hasa_search_field(to.fields, field->header.name) == position)
            return field->header.name;
    }
    return NULL;
}

/* Whether one save can have another field that moves to `target`. It cannot have two components in one slot. */
static bool has_moved_rival(Diff *diff, Move move, const char *target)
{
    const char *part = move.from->open.names[0];
    const char *place = hasa_arena_format(diff->arena, "%s:%s", diff->old_type->header.name, target);
    const char *record = hasa_arena_format(diff->arena, "%s:%s", part, move.from->old_name);
    return hasa_diff_has_rival(diff, place, "", part) ||
           hasa_diff_has_rival(diff, place, record, move.field->header.name);
}

static bool moves_to(Diff *diff, Move move, Destination to)
{
    const char *name = move.field->header.name;
    size_t position = hasa_search_moved_field(to.fields, &move.from->open, name);
    if (position == NAME_NOT_FOUND)
        return false;
    const Field *successor = hasa_field_at(to.fields, position);
    const char *target = hasa_arena_format(diff->arena, "%s:%s:%s", to.name, to.header->name, successor->header.name);
    const char *rival = has_moved_rival(diff, move, target) ? "another field" : NULL;
    const char *resident = resident_of(to, position);
    if ((resident || rival) && !hasa_is_local(successor))
        hasa_diff_report_merged(diff, "field", resident ? resident : rival,
                                hasa_arena_format(diff->arena, "%s.%s", move.from->open.names[0], name),
                                successor->header.at);
    hasa_diff_field(diff, (FieldPair){move.field, successor, to.header});
    return true;
}

/* `component` is what a load puts in the part, and `saved` what the save has there. Either may be NULL. */
static bool moves_into(Diff *diff, Move move, const Part *part, const Component *component, const Component *saved)
{
    return component && moves_to(diff, move,
                                 (Destination){part->header.name, &component->header, &component->fields,
                                               saved ? &saved->fields : NULL});
}

/* The part of the old type that a save holds for a part of the new one, or NULL. */
static const Part *predecessor(const Diff *diff, size_t position)
{
    for (size_t i = 0; i < diff->old_type->part_count; i++)
        if (hasa_search_member(diff->type, MEMBER_PART, diff->old_type->parts[i].header.name) == position)
            return &diff->old_type->parts[i];
    return NULL;
}

/* Whether the part takes the value in every save. */
static bool moves_to_part(Diff *diff, Move move, size_t position)
{
    const NewRecord *from = move.from;
    const Part *part = &diff->type->parts[position], *old = predecessor(diff, position);
    if (!old)
        return moves_into(diff, move, part, part->component, NULL);
    if (old == from->old_part || !hasa_part_is_slot(old)) {
        const Component *saved =
            old == from->old_part ? hasa_find_component(diff->old, from->old_name) : old->component;
        return moves_into(diff, move, part, hasa_diff_loaded_component(diff, part, saved), saved);
    }
    for (size_t i = 0; i < diff->old->component_count; i++) {
        const Component *saved = diff->old->components[i];
        if (hasa_diff_could_plug(diff, diff->old_type, old, saved))
            moves_into(diff, move, part, hasa_diff_loaded_component(diff, part, saved), saved);
    }
    return false; /* the slot may be empty */
}

bool hasa_diff_move(Diff *diff, const Field *field, const NewRecord *from)
{
    if (!diff->has_moves || !from->old_name)
        return false;
    const Move move = {field, from};
    const Type *common = &diff->next->common;
    bool moved =
        moves_to(diff, move, (Destination){"common", &common->header, &common->fields, &diff->old->common.fields});
    for (size_t i = 0; i < diff->type->part_count; i++)
        moved |= moves_to_part(diff, move, i);
    return moved;
}
