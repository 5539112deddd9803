/* Each kind of loop. A visit records the iterator's members, and then makes its calls. */
#include "driver.h"

#include <stdlib.h>

static Id visit(Driver *driver, HasaEntity entity, HasaPart part, const ToyCommon *common, const ToyProps *props)
{
    Id id = meet(driver, entity);
    record(driver, FACT_VISIT, id, part, 0);
    record_common(driver, id, common, props);
    return id;
}

/* A query does not name the part that it matched. */
static void record_match(Driver *driver, Id id, Trait component, const void *address)
{
    HasaPart name = 1;
    if (!address) {
        record(driver, FACT_ADDRESS, id, 0, 0);
        return;
    }
    while (name <= PART_COUNT && part_at(driver->world, driver->known[id].handle, name, component) != address)
        name++;
    record_part(driver, id, name, component, address);
}

#define LOOP(Type, prefix, part, members)                               \
    for (Type it = prefix##_iter(driver->world); prefix##_next(&it);) { \
        Id id = visit(driver, it.entity, part, it.common, it.props);    \
        (void)(members);                                                \
        if (!run_body(driver, ON_VISIT, id))                            \
            break;                                                      \
    }

#define PART(NAME, TRAIT, member) record_part(driver, id, TOY_PART_##NAME, TRAIT, it.member)
#define TYPE_LOOP(TYPE, Type, snake, members)          \
    case TOY_TYPE_##TYPE:                              \
        LOOP(Toy##Type##Iter, toy_##snake, 0, members) \
        break;

static void loop_over_type(Driver *driver, HasaType type)
{
    switch (type) {
        TYPE_LOOP(HUSK, Husk, husk, 0)
        TYPE_LOOP(DUST, Dust, dust, PART(ANCHOR, PLAIN, anchor))
        TYPE_LOOP(MOTE, Mote, mote,
                  (PART(ANCHOR, PLAIN, anchor), PART(SPARE, PLAIN, spare), PART(TAG, TAG, tag), PART(PELT, PELT, pelt)))
        TYPE_LOOP(SPARK, Spark, spark, (PART(ANCHOR, PLAIN, anchor), PART(TAG, TAG, tag)))
        TYPE_LOOP(POD, Pod, pod, 0)
        TYPE_LOOP(WISP, Wisp, wisp,
                  (PART(NEEDY, NEEDY, needy), PART(ANCHOR, PLAIN, anchor), PART(SPARE, NEEDY, spare),
                   PART(CORE, NEEDY, core), PART(LINKER, NEEDY, linker)))
        TYPE_LOOP(GHOST, Ghost, ghost,
                  (PART(CORE, NEEDY, core), PART(ANCHOR, PLAIN, anchor), PART(NEEDY, NEEDY, needy),
                   PART(SPARE, NEEDY, spare), PART(BELL, NEEDY, bell)))
        TYPE_LOOP(CHIME, Chime, chime, PART(BELL, BELL, bell))
        TYPE_LOOP(CUB, Cub, cub, (PART(CORE, BASE, core), PART(SPARE, BASE, spare), PART(LINKER, LINKER, linker)))
        TYPE_LOOP(BEAST, Beast, beast,
                  (PART(CORE, DERIVED, core), PART(ANCHOR, PLAIN, anchor), PART(LINKER, LINKER, linker),
                   PART(BELL, BELL, bell), PART(SPARE, BASE, spare), PART(TAG, TAG, tag), PART(NEEDY, NEEDY, needy),
                   PART(PELT, PELT, pelt)))
        TYPE_LOOP(ROBOT, Robot, robot, (PART(NEEDY, NEEDY, needy), PART(ANCHOR, PLAIN, anchor)))
        TYPE_LOOP(QUEEN, Queen, queen, PART(BELL, BELL, bell))
        TYPE_LOOP(TENT, Tent, tent,
                  (PART(CORE, SACK, core), PART(ANCHOR, PLAIN, anchor), PART(TAG, TAG, tag), PART(SPARE, SACK, spare),
                   PART(PELT, PELT, pelt)))
        TYPE_LOOP(QUILL, Quill, quill, (PART(ANCHOR, PLAIN, anchor), PART(TAG, INK, tag)))
        TYPE_LOOP(PACK, Pack, pack,
                  (PART(CORE, SACK, core), PART(ANCHOR, PLAIN, anchor), PART(BELL, BELL, bell), PART(TAG, TAG, tag),
                   PART(PELT, PELT, pelt)))
    default:
        disagree("the script loops over what is no type", 0);
    }
}

#define COMPONENT_LOOP(TRAIT, Type, snake)                                                             \
    case TRAIT:                                                                                        \
        LOOP(Toy##Type##Iter, toy_##snake, it.part, record_part(driver, id, it.part, TRAIT, it.snake)) \
        break;

static void loop_over_component(Driver *driver, Trait component)
{
    switch (component) {
        EACH_COMPONENT(COMPONENT_LOOP)
    default:
        disagree("the script loops over what is no component", 0);
    }
}

/* False if the body breaks. */
static bool visit_relative(Driver *driver, HasaEntity entity)
{
    Id id = meet(driver, entity);
    record(driver, FACT_VISIT, id, 0, 0);
    return run_body(driver, ON_VISIT, id);
}

static void visit_span(const ToyCalmSpan *span, void *user)
{
    Driver *driver = user;
    Id id = 0;
    record(driver, FACT_SPAN, 0, 0, (int64_t)span->count);
    for (size_t i = 0; i < span->count; i++) {
        id = visit(driver, toy_calm_span_entity(span, i), 0, &span->common[i], span->props);
        record_match(driver, id, PLAIN, &span->plain[i]);
        record(driver, FACT_GRADE, id, 0, span->plain_props->grade);
    }
    driver->callbacks++;
    run_body(driver, ON_VISIT, id);
    driver->callbacks--;
}

static void visit_child(ToyCommon *child, const ToyCommon *parent, HasaEntity entity, void *user)
{
    Driver *driver = user;
    Id id = visit(driver, entity, 0, child, toy_props(driver->world, entity));
    record(driver, FACT_PARENT, id, 0, (int64_t)(intptr_t)parent);
    driver->callbacks++;
    run_body(driver, ON_VISIT, id);
    driver->callbacks--;
}

void run_loop(Driver *driver, const Request *request)
{
    HasaEntity target = driver->known[request->target].handle;
    switch (request->call.name) {
    case LOOP_ALL:
        LOOP(ToyIter, toy, 0, 0)
        break;
    case LOOP_TYPE:
        loop_over_type(driver, request->call.detail);
        break;
    case LOOP_COMPONENT:
        loop_over_component(driver, (Trait)request->call.detail);
        break;
    case LOOP_BARE:
        LOOP(ToyBareIter, toy_bare, 0, record_match(driver, id, PLAIN, it.plain))
        break;
    case LOOP_PAIRS:
        LOOP(ToyPairsIter, toy_pairs, 0,
             (record_match(driver, id, BASE, it.base), record_match(driver, id, LINKER, it.linker)))
        break;
    case LOOP_QUIET:
        LOOP(ToyQuietIter, toy_quiet, 0, 0)
        break;
    case LOOP_EITHER:
        LOOP(ToyEitherIter, toy_either, 0,
             (record_match(driver, id, BASE, it.base), record_match(driver, id, NEEDY, it.needy),
              record_match(driver, id, PLAIN, it.plain)))
        break;
    case LOOP_CALM:
        LOOP(ToyCalmIter, toy_calm, 0, record_match(driver, id, PLAIN, it.plain))
        break;
    case LOOP_SPANS:
        toy_calm_spans(driver->world, visit_span, driver);
        break;
    case LOOP_TREES:
        toy_parents_first(driver->world, visit_child, driver);
        break;
    case LOOP_CHILDREN:
        for (HasaChildIter it = hasa_child_iter(driver->world, target);
             hasa_child_next(&it) && visit_relative(driver, it.entity);) {
        }
        break;
    default:
        for (HasaSourceIter it = hasa_source_iter(driver->world, target, request->call.detail);
             hasa_source_next(&it) && visit_relative(driver, it.entity);) {
        }
    }
}

void list_parents_first(Driver *driver, HasaEntity root)
{
    size_t count = hasa_parents_first(driver->world, root, NULL, 0);
    HasaEntity *entities = allocate_array(count, sizeof *entities);
    if (hasa_parents_first(driver->world, root, entities, count) != count)
        disagree("the count of hasa_parents_first depends on the capacity", 0);
    for (size_t i = 0; i < count; i++)
        record(driver, FACT_LISTED, meet(driver, entities[i]), 0, 0);
    free(entities);
}
