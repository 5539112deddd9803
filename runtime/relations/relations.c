#include "relations/relations.h"

#include "builder/attributes.h"
#include "core/activation.h"
#include "core/destroy.h"
#include "rollback/section.h"

static bool is_relation(const HasaWorld *world, HasaRelation relation)
{
    return relation && relation < world->head.schema->relation_count;
}

static bool has_fixed_part_after_slot(const HasaChunk *chunk, HasaTrait trait)
{
    const HasaGroup *group = hasa_find_group(chunk, trait);
    for (size_t i = 0; i < group->count; i++)
        if (hasa_column(chunk, group->parts[i])->component)
            return true;
    return false;
}

/* `trait` is a relation's `from` or `to`. */
HASA_ALWAYS_INLINE bool fits_relation(HasaRow row, HasaTrait trait)
{
    return !trait || HASA_LIKELY(row.chunk->finder[trait].fixed) || has_fixed_part_after_slot(row.chunk, trait);
}

HASA_COLD static HasaResult fail_to_fit(HasaWorld *world, const HasaRelationInfo *relation, HasaRow row, bool is_source)
{
    return hasa_fail(world, HASA_BAD_ARGUMENT, "hasa_relate: a %s of %s needs a %s, and %s has none",
                     is_source ? "source" : "target", relation->name,
                     hasa_trait_name(world->head.schema, is_source ? relation->from : relation->to),
                     row.chunk->table->info->name);
}

HasaResult hasa_relate(HasaWorld *world, HasaEntity source, HasaRelation relation, HasaEntity target)
{
    HasaIndexEntry entry;
    if (HASA_UNLIKELY(world->modes || !hasa_living_entry(world, source, &entry))) {
        HasaRow row;
        HasaResult result = hasa_find_to_change(world, source, HASA_CHANGE_SWITCH, "hasa_relate", &row);
        if (result != HASA_OK)
            return result;
    }
    if (HASA_UNLIKELY(!is_relation(world, relation)))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "hasa_relate: no relation has the number %u", (unsigned)relation);
    const HasaRelationInfo *info = &world->head.schema->relations[relation];
    uint32_t from = hasa_index(source), to = hasa_index(target);
    if (!hasa_is_null(target)) {
        if (!hasa_living_entry(world, target, &entry))
            return HASA_STALE;
        if (!fits_relation(hasa_latest_row(world, from), info->from))
            return fail_to_fit(world, info, hasa_latest_row(world, from), true);
        if (!fits_relation(hasa_latest_row(world, to), info->to))
            return fail_to_fit(world, info, hasa_latest_row(world, to), false);
    }
    HasaEdges edges = hasa_relation_edges(world, relation);
    uint32_t old = hasa_edge(edges, from)->target;
    if (old == to)
        return HASA_OK;
    hasa_edge_retarget(world, edges, from, to);
    return info->grants && !(old && to) ? hasa_refresh_conditions(world, from) : HASA_OK;
}

HasaResult hasa_rebuild_relation(HasaWorld *world, HasaEntity source, HasaRelation relation, HasaEntity target,
                                 const char **problem)
{
    HasaRow from = hasa_find_living(world, source);
    if (!is_relation(world, relation))
        *problem = "there is no such relation";
    else if (!from.chunk || !hasa_alive(world, target))
        *problem = "there is no such entity";
    else if (!fits_relation(from, world->head.schema->relations[relation].from))
        *problem = "the source lacks the relation's `from`";
    else if (!fits_relation(hasa_latest_row(world, hasa_index(target)), world->head.schema->relations[relation].to))
        *problem = "the target lacks the relation's `to`";
    else if (!hasa_is_null(hasa_target(world, source, relation)))
        *problem = "the source has a target already";
    else
        *problem = NULL;
    if (*problem)
        return HASA_BAD_ARGUMENT;
    hasa_edge_retarget(world, hasa_relation_edges(world, relation), hasa_index(source), hasa_index(target));
    return HASA_OK;
}

HasaEntity hasa_target(const HasaWorld *world, HasaEntity source, HasaRelation relation)
{
    HasaIndexEntry entry;
    bool asked = is_relation(world, relation) && hasa_living_entry(world, source, &entry);
    uint32_t target = asked ? hasa_edge(hasa_relation_edges(world, relation), hasa_index(source))->target : 0;
    return target ? hasa_entity_at(world, target) : (HasaEntity){0};
}

const char *hasa_relation_name(const HasaWorld *world, HasaRelation relation)
{
    if (!relation)
        return "none";
    return is_relation(world, relation) ? world->head.schema->relations[relation].name : NULL;
}

HasaSourceIter hasa_source_iter(const HasaWorld *world, HasaEntity target, HasaRelation relation)
{
    HasaSourceIter it = {.hasa_cursor.relation = relation};
    if (is_relation(world, relation))
        hasa_edge_start(&it.hasa_cursor, world, world->head.addons[HASA_ADDON_RELATIONS], relation - 1U, target);
    return it;
}

bool hasa_source_next(HasaSourceIter *it)
{
    HasaEdgeCursor *cursor = &it->hasa_cursor;
    return cursor->ahead && hasa_edge_next(cursor, hasa_relation_edges(cursor->world, cursor->relation), &it->entity);
}

/* What the core tells the add-on */

static bool start_relations(HasaWorld *world, HasaAddonState *state)
{
    state->record_size = (world->head.schema->relation_count - 1) * sizeof(HasaEdge);
    return true;
}

/* While all entities are leaving, one that loses its target keeps the condition, so that no part starts only to be torn
 * down. Its edge then has a `previous` and no target. */
static void lose_sources(HasaWorld *world, size_t relation, uint32_t target)
{
    const HasaRelationInfo *info = &world->head.schema->relations[relation];
    HasaEdges edges = hasa_relation_edges(world, relation);
    for (uint32_t source; (source = hasa_edge(edges, target)->first_source);) {
        hasa_edge_retarget(world, edges, source, 0);
        if (!hasa_is_living(world, source))
            continue;
        if (world->modes & HASA_MODE_CLOSING)
            hasa_edge(edges, source)->previous = source;
        else if (info->destroys && !hasa_relations(world)->is_sparing)
            hasa_doom(world, source);
        else if (info->grants && source != target)
            hasa_refresh_conditions(world, source);
    }
}

static void end_relations(HasaWorld *world, uint32_t index)
{
    for (size_t relation = 1; relation < world->head.schema->relation_count; relation++) {
        hasa_edge_retarget(world, hasa_relation_edges(world, relation), index, 0);
        lose_sources(world, relation, index);
    }
}

/* Only a birth that is cancelled frees an entity that still has relations. Its sources are being freed too. */
static void cut_relations(HasaWorld *world, uint32_t index)
{
    for (size_t relation = 1; relation < world->head.schema->relation_count; relation++) {
        HasaEdges edges = hasa_relation_edges(world, relation);
        hasa_edge_retarget(world, edges, index, 0);
        while (hasa_edge(edges, index)->first_source)
            hasa_edge_retarget(world, edges, hasa_edge(edges, index)->first_source, 0);
    }
}

static void end_unfit_relations(HasaWorld *world, uint32_t index)
{
    const HasaSchema *schema = world->head.schema;
    HasaRow row = hasa_row_of_index(world, index);
    for (size_t relation = 1; relation < schema->relation_count; relation++)
        if (!fits_relation(row, schema->relations[relation].from))
            hasa_edge_retarget(world, hasa_relation_edges(world, relation), index, 0);
    for (size_t relation = 1; relation < schema->relation_count; relation++)
        if (!fits_relation(row, schema->relations[relation].to))
            lose_sources(world, relation, index);
}

static uint64_t conditions_from_relations(const HasaWorld *world, uint32_t index, const HasaTypeInfo *type)
{
    const HasaSchema *schema = world->head.schema;
    const HasaEdge *edge = hasa_record(world->head.addons[HASA_ADDON_RELATIONS], index);
    uint64_t held = 0;
    for (size_t relation = 1; relation < schema->relation_count; relation++, edge++) {
        if (!edge->previous)
            continue;
        uint32_t position = hasa_position(type->conditions, type->condition_count, schema->relations[relation].grants);
        if (position != HASA_NOT_FOUND)
            held |= UINT64_C(1) << position;
    }
    return held;
}

static bool describe_relations(const HasaWorld *world, size_t position, HasaAttribute *attribute)
{
    size_t relation = 1 + position / 2, edge = position / 2 * sizeof(HasaEdge);
    if (relation >= world->head.schema->relation_count)
        return false;
    attribute->name = position % 2 ? "next_source" : "target";
    attribute->item = world->head.schema->relations[relation].name;
    attribute->meaning = HASA_MEANS_ENTITY;
    attribute->offset = (uint32_t)(edge + (position % 2 ? offsetof(HasaEdge, next) : offsetof(HasaEdge, target)));
    return true;
}

/* Snapshots and the wire */

static void copy_relations(HasaWorld *to, const HasaWorld *from)
{
    hasa_edges_copied(to, from, HASA_ADDON_RELATIONS);
}

static bool do_all_ends_fit(const HasaWorld *world, HasaEdges edges, const HasaRelationInfo *info)
{
    for (uint32_t index = 1; index < world->head.entry_count; index++) {
        uint32_t target = hasa_edge(edges, index)->target;
        if (target && !(fits_relation(hasa_row_of_index(world, index), info->from) &&
                        fits_relation(hasa_row_of_index(world, target), info->to)))
            return false;
    }
    return true;
}

static HasaResult finish_relations(HasaWorld *built)
{
    for (size_t relation = 1; relation < built->head.schema->relation_count; relation++) {
        const HasaRelationInfo *info = &built->head.schema->relations[relation];
        HasaEdges edges = hasa_relation_edges(built, relation);
        if (!hasa_edges_finish(built, edges, hasa_sources_of_entity))
            return hasa_fail(built, HASA_BAD_ARGUMENT, "the sources of a target of %s are in no order", info->name);
        if (!do_all_ends_fit(built, edges, info))
            return hasa_fail(built, HASA_BAD_ARGUMENT, "%s joins entities whose types do not fit it", info->name);
    }
    return HASA_OK;
}

static const HasaSection relations_section = {.copy = copy_relations, .finish = finish_relations};

const HasaAddon hasa_relations_addon = {
    .slot = HASA_ADDON_RELATIONS,
    .state_size = sizeof(HasaRelations),
    .is_contents = true,
    .start = start_relations,
    .doomed = end_relations,
    .freed = cut_relations,
    .morphed = end_unfit_relations,
    .derived_conditions = conditions_from_relations,
    .describe = describe_relations,
    .section = &relations_section,
};
