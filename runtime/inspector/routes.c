/* The table of requests, the reading of their arguments, and those that only call the public API. */
#include "inspector/inspector.h"

#include "hasa_yaml.h"

#include <errno.h>
#include <stdlib.h>

bool hasa_request_number(HasaRequest *request, const char *name, uint64_t *number)
{
    const char *text = hasa_request_argument(request, name);
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, strncmp(text, "0x", 2) == 0 ? 16 : 10);
    if (!*text || (*text >= '0' && *text <= '9' && !*end && !errno))
        return true;
    hasa_fail(request->inspector->world, HASA_BAD_ARGUMENT, "'%s' must be a whole number", name);
    return false;
}

bool hasa_request_entity(HasaRequest *request, const char *name, HasaEntity *entity)
{
    if (!hasa_request_number(request, name, &entity->bits))
        return false;
    if (hasa_alive(request->inspector->world, *entity))
        return true;
    hasa_fail(request->inspector->world, HASA_BAD_ARGUMENT, "that entity is not alive");
    return false;
}

static uint16_t report_unknown(HasaRequest *request, const char *name)
{
    hasa_fail(request->inspector->world, HASA_BAD_ARGUMENT, "the schema has no %s '%s'", name,
              hasa_request_argument(request, name));
    return 0;
}

uint16_t hasa_request_name(HasaRequest *request, const char *name, HasaNames names)
{
    const char *text = hasa_request_argument(request, name);
    for (uint32_t i = 1; i < names.count; i++)
        if (strcmp(names.items[i], text) == 0)
            return (uint16_t)i;
    return report_unknown(request, name);
}

HasaType hasa_request_type(HasaRequest *request)
{
    HasaType type = hasa_type_find(request->inspector->world, hasa_request_argument(request, "type"));
    return type ? type : report_unknown(request, "type");
}

/* Routes that are given a living entity */

typedef void EntityRoute(HasaRequest *request, HasaWorld *world, HasaEntity entity);

static void set_state(HasaRequest *request, HasaWorld *world, HasaEntity entity)
{
    HasaState state = hasa_request_name(request, "state", world->head.schema->states);
    if (state)
        hasa_set_state(world, entity, state);
}

static void set_condition(HasaRequest *request, HasaWorld *world, HasaEntity entity)
{
    HasaCondition condition = hasa_request_name(request, "condition", world->head.schema->conditions);
    if (condition)
        (strcmp(request->route, "grant") == 0 ? hasa_grant : hasa_revoke)(world, entity, condition);
}

static void set_enabled(HasaRequest *request, HasaWorld *world, HasaEntity entity)
{
    HasaPart part = hasa_request_name(request, "part", world->head.schema->parts);
    if (part)
        hasa_set_enabled(world, entity, part, strcmp(request->route, "enable") == 0);
}

static void set_asleep(HasaRequest *request, HasaWorld *world, HasaEntity entity)
{
    hasa_set_asleep(world, entity, strcmp(request->route, "sleep") == 0);
}

static void clone_entity(HasaRequest *request, HasaWorld *world, HasaEntity entity)
{
    hasa_json_handle(&request->json, "entity", hasa_clone(world, entity));
}

static void destroy_entity(HasaRequest *request, HasaWorld *world, HasaEntity entity)
{
    (void)request;
    hasa_destroy(world, entity);
}

static void write_yaml(HasaRequest *request, HasaWorld *world, HasaEntity entity)
{
    HasaSave save = {0};
    hasa_entity_yaml(world, entity, &save);
    hasa_json_string(&request->json, "yaml", save.text);
    hasa_save_free(&save);
}

/* Other routes */

static void set_field(HasaRequest *request)
{
    HasaEntity entity = {0};
    if (!*hasa_request_argument(request, "entity") || hasa_request_entity(request, "entity", &entity))
        hasa_set_field(request->inspector->world, entity, hasa_request_argument(request, "path"), request->body);
}

static void spawn(HasaRequest *request)
{
    HasaType type = hasa_request_type(request);
    if (type)
        hasa_json_handle(&request->json, "entity", hasa_spawn(request->inspector->world, type, NULL, NULL));
}

static void set_paused(HasaRequest *request)
{
    request->inspector->paused = strcmp(request->route, "pause") == 0;
    request->inspector->steps = 0;
}

static void step(HasaRequest *request)
{
    request->inspector->paused = true;
    request->inspector->steps++;
}

typedef enum Effect { READS, CHANGES } Effect;

static const struct Route {
    const char *name;
    Effect effect;
    HasaRoute *run;
    EntityRoute *run_on_entity;
} routes[] = {
    {"status", READS, hasa_route_status, NULL},
    {"schema", READS, hasa_route_schema, NULL},
    {"globals", READS, hasa_route_globals, NULL},
    {"entities", READS, hasa_route_entities, NULL},
    {"entity", READS, hasa_route_entity, NULL},
    {"changes", READS, hasa_route_changes, NULL},
    {"timings", READS, hasa_route_timings, NULL},
    {"events", READS, hasa_route_events, NULL},
    {"plots", READS, hasa_route_plots, NULL},
    {"yaml", READS, NULL, write_yaml},
    {"pause", CHANGES, set_paused, NULL},
    {"resume", CHANGES, set_paused, NULL},
    {"step", CHANGES, step, NULL},
    {"back", CHANGES, hasa_route_back, NULL},
    {"record", CHANGES, hasa_route_record, NULL},
    {"unrecord", CHANGES, hasa_route_record, NULL},
    {"plot", CHANGES, hasa_route_plot, NULL},
    {"unplot", CHANGES, hasa_route_unplot, NULL},
    {"set", CHANGES, set_field, NULL},
    {"spawn", CHANGES, spawn, NULL},
    {"state", CHANGES, NULL, set_state},
    {"grant", CHANGES, NULL, set_condition},
    {"revoke", CHANGES, NULL, set_condition},
    {"enable", CHANGES, NULL, set_enabled},
    {"disable", CHANGES, NULL, set_enabled},
    {"sleep", CHANGES, NULL, set_asleep},
    {"wake", CHANGES, NULL, set_asleep},
    {"clone", CHANGES, NULL, clone_entity},
    {"destroy", CHANGES, NULL, destroy_entity},
};

bool hasa_inspect_answer(HasaRequest *request)
{
    for (const struct Route *route = routes; route < routes + sizeof routes / sizeof *routes; route++) {
        if (strcmp(route->name, request->route) != 0 || (route->effect == CHANGES) != request->changes)
            continue;
        HasaEntity entity;
        hasa_json_open(&request->json, NULL, '{');
        if (route->run)
            route->run(request);
        else if (hasa_request_entity(request, "entity", &entity))
            route->run_on_entity(request, request->inspector->world, entity);
        hasa_json_close(&request->json, '}');
        if (request->changes) {
            request->inspector->revision++;
            hasa_plots_sample(request->inspector);
        }
        return true;
    }
    return false;
}
