/* The relations between a file's entities, and to those outside it. */
#include "scene/reading.h"

#include <stdlib.h>

static bool is_given_twice(const Scene *scene, EntityNumber source, const Relation *relation)
{
    for (size_t i = scene->relation_count; i-- > 0 && scene->relations[i].source == source;)
        if (scene->relations[i].relation == relation)
            return true;
    return false;
}

static void read_relation(Reading *reading, const Pair *pair, const Node *rank, EntityNumber source, const Place *owner)
{
    Scene *scene = reading->scene;
    bool retired = false;
    const Relation *relation = (const Relation *)hasa_read_definition(reading, pair->key, DEFINITION_RELATION,
                                                                      &(Place){"a relation", NULL, owner}, &retired);
    if (!relation || hasa_is_word(pair->value, "none") || hasa_is_nothing(pair->value))
        return;
    const Place place = {"relation", relation->header.name, owner};
    if (!hasa_has_fixed_part(entity_at(reading, source)->type, relation->from))
        hasa_fault(&reading->reader, pair->key->at, &place, "needs a source that has %s, outside any slot",
                   hasa_term_name(relation->from));
    if (is_given_twice(scene, source, relation))
        hasa_fault(&reading->reader, pair->key->at, &place, "is there under another of its names too");
    LabelNumber target = hasa_mention_id(reading, pair->value, (Mention){.kind = MENTION_TARGET}, &place);
    if (target)
        *ARENA_PUSH(reading->arena, SceneRelation, scene->relations, scene->relation_count) = (SceneRelation){
            relation, source, target, rank ? hasa_read_rank(reading, rank, &place) : 0, pair->value->at};
}

void hasa_read_relations(Reading *reading, const Node *node, const Node *ranks, EntityNumber source, const Place *owner)
{
    Pairs pairs = hasa_read_pairs(&reading->reader, node, KEY_OF("relations", owner));
    hasa_read_pairs(&reading->reader, ranks, KEY_OF("related", owner));
    for (size_t i = 0; i < pairs.count; i++)
        read_relation(reading, &pairs.items[i], hasa_node_find(ranks, pairs.items[i].key->text), source, owner);
}

/* NULL if the target is gone, or cannot be known without a world. */
static const EntityType *type_of_target(const Reading *reading, const Label *label)
{
    Scene *scene = reading->scene;
    const EntityType *type = NULL;
    uint64_t handle = 0;
    if (label->entity && !entity_at(reading, label->entity)->dropped)
        return entity_at(reading, label->entity)->type;
    if (label->is_outside && scene->find_outside)
        scene->find_outside(scene, label->name, &handle, &type);
    return type;
}

/* A target outside may have morphed since its scene was saved, and a child may have been made anew. If it no longer
 * fits, it is lost as in a morph. */
static bool holds(Reading *reading, const SceneRelation *given)
{
    const Label *label = &reading->scene->labels[given->target - 1];
    const EntityType *type = type_of_target(reading, label);
    if (!type || entity_at(reading, given->source)->dropped)
        return false;
    bool fits = hasa_has_fixed_part(type, given->relation->to);
    if (!fits && !(label->is_outside ? reading->scene->is_save : entity_at(reading, label->entity)->remade))
        hasa_error(reading->diagnostics, given->at,
                   "relation '%s' needs a target that has %s, outside any slot, but '%s' is a %s",
                   given->relation->header.name, hasa_term_name(given->relation->to), label->name, type->header.name);
    return fits;
}

static int compare_ranks(const void *left, const void *right)
{
    const SceneRelation *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->source > b->source) - (a->source < b->source);
}

void hasa_resolve_relations(Reading *reading)
{
    Scene *scene = reading->scene;
    size_t kept = 0;
    for (size_t i = 0; i < scene->relation_count; i++)
        if (holds(reading, &scene->relations[i]))
            scene->relations[kept++] = scene->relations[i];
    scene->relation_count = kept;
    if (kept)
        qsort(scene->relations, kept, sizeof(SceneRelation), compare_ranks);
}
