/* Reading the trace. */
#include "model.h"

#include <stdlib.h>

Model *model_new(size_t capacity)
{
    Model *model = allocate_array(1, sizeof *model);
    model->entities = allocate_array(capacity, sizeof *model->entities);
    model->by_id = allocate_array(capacity, sizeof(Entity *));
    model->capacity = capacity;
    return model;
}

void model_free(Model *model)
{
    for (Contents *contents = model->newest_contents, *older; contents; contents = older) {
        older = contents->older;
        free(contents);
    }
    free(model->entities);
    free(model->by_id);
    free(model->snapshot.entities);
    free(model);
}

Fact peek(const Model *model)
{
    return model->cursor < model->trace->count ? model->trace->facts[model->cursor] : (Fact){.kind = FACT_END};
}

static _Noreturn void differ(const Model *model, Fact expected)
{
    for (size_t i = model->cursor; i-- > 0;) {
        if (model->trace->facts[i].kind <= FACT_SURVEY) {
            fputs("after:             ", stderr);
            print_fact(stderr, model->trace->facts[i]);
            break;
        }
    }
    fputs("the model expects: ", stderr);
    print_fact(stderr, expected);
    fputs("the runtime gave:  ", stderr);
    print_fact(stderr, peek(model));
    disagree("the runtime differs from the model", 0);
}

/* Gives an entity its Id when the trace first shows it. */
static bool identify(Model *model, Entity *entity, Id id)
{
    if (entity && !entity->id && id) {
        if (model->by_id[id])
            disagree("a new entity has an old one's handle", id);
        entity->id = id;
        model->by_id[id] = entity;
    }
    return entity ? id && entity->id == id : !id;
}

Entity *entity_of(Model *model, Id id)
{
    if (!id || model->by_id[id])
        return model->by_id[id];
    Origin origin = model->trace->origins[id];
    Entity *parent = entity_of(model, origin.parent);
    Entity *child = parent ? declared_child(parent, origin.name) : NULL;
    if (!child || !identify(model, child, id))
        disagree("the runtime has an entity that the model lacks", id);
    return child;
}

static bool is_next(Model *model, FactKind kind, Entity *entity, uint16_t name)
{
    Fact fact = peek(model);
    return fact.kind == kind && fact.name == name && identify(model, entity, fact.entity);
}

int64_t take(Model *model, FactKind kind, Entity *entity, uint16_t name)
{
    if (!is_next(model, kind, entity, name))
        differ(model, (Fact){kind, entity ? entity->id : 0, name, 0});
    return model->trace->facts[model->cursor++].value;
}

void expect(Model *model, FactKind kind, Entity *entity, uint16_t name, int64_t value)
{
    if (!is_next(model, kind, entity, name) || peek(model).value != value)
        differ(model, (Fact){kind, entity ? entity->id : 0, name, value});
    model->cursor++;
}

void expect_entity(Model *model, FactKind kind, Entity *entity, uint16_t name, Entity *other)
{
    if (!is_next(model, kind, entity, name) || !identify(model, other, (Id)peek(model).value))
        differ(model, (Fact){kind, entity ? entity->id : 0, name, other ? other->id : 0});
    model->cursor++;
}

HasaResult report(Model *model, HasaResult result)
{
    expect(model, FACT_ERROR, NULL, 0, result);
    return result;
}

/* The driver has made sure that the allocator did refuse. */
bool ran_out_of_memory(Model *model)
{
    Fact fact = peek(model);
    return fact.kind == FACT_ERROR && fact.value == HASA_NO_MEMORY && report(model, HASA_NO_MEMORY);
}

bool follow_body(Model *model)
{
    bool accepted = true;
    for (Fact fact = peek(model); fact.kind == FACT_CALL || fact.kind == FACT_SURVEY; fact = peek(model)) {
        if (fact.kind == FACT_SURVEY) {
            check_survey(model);
            continue;
        }
        const Request *request = &model->trace->requests[fact.value];
        model->cursor++;
        if (request->call.op == OP_REFUSE)
            accepted = false;
        else
            model_call(model, request);
    }
    expect(model, FACT_RETURN, NULL, 0, 0);
    return accepted;
}

static void check_arguments(Model *model, Entity *entity, int position)
{
    check_common(model, entity);
    check_part(model, entity, position);
    check_link(model, entity, position);
}

bool run_callback(Model *model, Site site, Entity *entity, int position, Trait owner, int amount)
{
    while (peek(model).kind == FACT_STALE && !entity_of(model, peek(model).entity)->alive)
        model->cursor++;
    expect(model, (FactKind)site, entity, spec_of(entity, position)->name, owner);
    if (site <= ON_RESTORE)
        expect(model, FACT_REASON, entity, 0, model->reason);
    if (owner == PLAIN || owner == SACK)
        expect(model, FACT_GRADE, entity, spec_of(entity, position)->name,
               part_grade(spec_of(entity, position), owner));
    entity->parts[position].value += amount;
    check_arguments(model, entity, position);
    size_t start = model->cursor;
    model->callbacks++;
    bool accepted = follow_body(model);
    model->callbacks--;
    if (model->cursor > start + 1)
        check_arguments(model, entity, position);
    return accepted;
}

void model_check(Model *model, const Trace *trace)
{
    model->trace = trace;
    model->cursor = 0;
    follow_body(model);
}
