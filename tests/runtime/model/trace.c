#include "trace.h"

#include <inttypes.h>
#include <stdlib.h>

_Noreturn void disagree(const char *reason, Id entity)
{
    fprintf(stderr, entity ? "FAULT: %s (e%" PRIu32 ")\n" : "FAULT: %s\n", reason, entity);
    _Exit(EXIT_FAILURE);
}

void *allocate_array(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        disagree("the test itself is out of memory", 0);
    return memory;
}

static void *grow(void *items, size_t *capacity, size_t size)
{
    *capacity = *capacity * 2 + 256;
    void *grown = realloc(items, *capacity * size);
    if (!grown)
        disagree("the test itself is out of memory", 0);
    return grown;
}

void trace_add(Trace *trace, FactKind kind, Id entity, uint16_t name, int64_t value)
{
    if (trace->count == trace->capacity)
        trace->facts = grow(trace->facts, &trace->capacity, sizeof *trace->facts);
    trace->facts[trace->count++] = (Fact){kind, entity, name, value};
}

void trace_add_request(Trace *trace, const Request *request)
{
    if (trace->request_count == trace->request_capacity)
        trace->requests = grow(trace->requests, &trace->request_capacity, sizeof *trace->requests);
    trace_add(trace, FACT_CALL, request->target, 0, (int64_t)trace->request_count);
    trace->requests[trace->request_count++] = *request;
}

void trace_free(Trace *trace)
{
    free(trace->origins);
    free(trace->facts);
    free(trace->requests);
}

#define NAME_IN(names, number) \
    ((size_t)(number) < sizeof(names) / sizeof *(names) && (names)[number] ? (names)[number] : "(no such)")

static const char *const part_names[] = {"none",
                                         [TOY_PART_ANCHOR] = "anchor",
                                         [TOY_PART_SPARE] = "spare",
                                         [TOY_PART_TAG] = "tag",
                                         [TOY_PART_TOOL] = "tool",
                                         [TOY_PART_CORE] = "core",
                                         [TOY_PART_LINKER] = "linker",
                                         [TOY_PART_PEER] = "peer",
                                         [TOY_PART_BELL] = "bell",
                                         [TOY_PART_NEEDY] = "needy",
                                         [TOY_PART_PELT] = "pelt"};
static const char *const state_names[] = {"none",
                                          [TOY_STATE_DEFAULT] = "default",
                                          [TOY_STATE_CALM] = "calm",
                                          [TOY_STATE_BUSY] = "busy",
                                          [TOY_STATE_SPENT] = "spent",
                                          [TOY_STATE_IDLE] = "idle"};
static const char *const condition_names[] = {"none", [TOY_CONDITION_WET] = "wet", [TOY_CONDITION_HOT] = "hot"};
static const char *const relation_names[] = {"none", [TOY_RELATION_HUNTS] = "Hunts", [TOY_RELATION_RIDES] = "Rides"};
static const char *const result_names[] = {"OK",      "STALE", "BAD_ARGUMENT", "BAD_CALL", "NO_MEMORY",
                                           "REFUSED", "LIMIT", "RUNAWAY",      "BAD_FILE"};

static const char *type_name(HasaType type)
{
    return type_spec(type) ? type_spec(type)->name : "(no such)";
}

void print_fact(FILE *out, Fact fact)
{
    static const char *const kinds[FACT_END + 1] = {
        "on_create", "on_activate", "on_deactivate", "on_destroy",  "on_restore",    "on_tick",    "on_ask",
        "visit",     "return",      "call",          "result",      "on_error",      "survey",     "stale",
        "replaced",  "born",        "span",          "reason",      "alive",         "readable",   "type",
        "state",     "asleep",      "conditions",    "common.mark", "props.code",    "enabled",    "active",
        "component", "address",     "value",         "link",        "get",           "parent",     "child",
        "target",    "source",      "scene",         "row",         "grade",         "content",    "reference",
        "threat",    "event",       "listed",        "count",       "globals.tally", "world_hash", "end"};
    fputs(kinds[fact.kind], out);
    if (fact.entity)
        fprintf(out, " e%" PRIu32, fact.entity);
    if (fact.kind == FACT_FIRST || (fact.kind >= FACT_CHILD && fact.kind != FACT_GRADE))
        fprintf(out, " #%d", fact.name);
    else if (fact.name)
        fprintf(out, ".%s", NAME_IN(part_names, fact.name));
    if (fact.kind < FACT_VISIT || fact.kind == FACT_COMPONENT)
        fprintf(out, " %s", trait_name((Trait)fact.value));
    else if (fact.kind == FACT_ERROR)
        fprintf(out, " %s", NAME_IN(result_names, fact.value));
    else if (fact.kind == FACT_STATE)
        fprintf(out, " %s", NAME_IN(state_names, fact.value));
    else if (fact.kind > FACT_CALL)
        fprintf(out, " = %" PRId64, fact.value);
    fputc('\n', out);
}

static void print_arguments(FILE *out, const Request *request)
{
    static const char *const loops[LOOP_COUNT] = {"all",    "type", "component", "Bare",  "Pairs",    "Quiet",
                                                  "Either", "Calm", "spans",     "trees", "children", "sources"};
    static const char *const stuffings[STUFF_COUNT] = {"label", "push",   "insert", "remove", "resize", "swap", "put",
                                                       "erase", "effect", "weapon", "note",   "pal",    "cache"};
    static const char *const takings[TAKE_COUNT] = {"again", "anew", "packed", "as a delta", "as a save"};
    const Call *call = &request->call;
    switch (call->op) {
    case OP_NEW:
    case OP_NEW_MANY:
    case OP_MORPH:
        fprintf(out, " %s", type_name(call->name));
        if (call->value)
            fprintf(out, " def.state=%s", NAME_IN(state_names, call->detail));
        break;
    case OP_NEW_BY_TYPE:
    case OP_RESERVE:
        fprintf(out, " %s", type_name(call->name));
        break;
    case OP_SET_STATE:
        fprintf(out, " %s", NAME_IN(state_names, call->name));
        break;
    case OP_GRANT:
    case OP_REVOKE:
        fprintf(out, " %s", NAME_IN(condition_names, call->name));
        break;
    case OP_SET_ENABLED:
    case OP_SET_ASLEEP:
        fprintf(out, " %s %s", call->name ? NAME_IN(part_names, call->name) : "", call->detail ? "true" : "false");
        break;
    case OP_PLUG:
        fprintf(out, " %s %s", NAME_IN(part_names, call->name), trait_name((Trait)call->detail));
        break;
    case OP_RESTORE:
        fputs(call->detail ? ", and repeat the calls since the take" : "", out);
        break;
    case OP_SET_PARENT:
        fprintf(out, " e%" PRIu32, request->other);
        break;
    case OP_RELATE:
        fprintf(out, " %s e%" PRIu32, NAME_IN(relation_names, call->name), request->other);
        break;
    case OP_STUFF:
        fprintf(out, " %s %s e%" PRIu32, NAME_IN(part_names, call->name), stuffings[call->detail], request->other);
        break;
    case OP_OPEN:
        fprintf(out, " %s %s", type_name(call->name), type_name(call->detail));
        break;
    case OP_TAKE:
        fprintf(out, " %s", takings[call->detail]);
        break;
    case OP_LOOP:
        fprintf(out, " %s", loops[call->name]);
        if (call->name == LOOP_SOURCES)
            fprintf(out, " %s", NAME_IN(relation_names, call->detail));
        else if (call->detail)
            fprintf(out, " %s", call->name == LOOP_TYPE ? type_name(call->detail) : trait_name((Trait)call->detail));
        break;
    default:
        if (call->name)
            fprintf(out, " %s", NAME_IN(part_names, call->name));
    }
}

void print_request(FILE *out, const Request *request)
{
    static const char *const ops[OP_COUNT] = {
        "new",         "new_by_type",   "new_many",       "morph",       "destroy",
        "set_state",   "restart_state", "set_enabled",    "grant",       "revoke",
        "set_asleep",  "plug",          "unplug",         "set_parent",  "relate",
        "scene_adopt", "clone",         "stuff",          "write",       "tick",
        "tick_at",     "tick_all",      "age_all",        "total",       "ask",
        "ask_at",      "loop",          "parents_first",  "scene_open",  "scene_close",
        "emit",        "events_frame",  "events_confirm", "show_events", "defer_begin",
        "defer_end",   "reserve",       "compact",        "world_clear", "take",
        "restore",     "world_free",    "refuse or break"};
    const Call *call = &request->call;
    fputs(ops[call->op], out);
    if (request->target)
        fprintf(out, " e%" PRIu32, request->target);
    print_arguments(out, request);
    if (call->value)
        fprintf(out, " (%d)", call->value);
    if (call->count)
        fprintf(out, call->op == OP_NEW_MANY ? ", %" PRIu32 " of them" : ", scene %" PRIu32,
                call->op == OP_NEW_MANY ? call->count : request->scene);
    if (call->repeats)
        fprintf(out, ", %" PRIu32 " more times with stride %" PRIu32, call->repeats, call->stride);
    if (call->starve)
        fprintf(out, ", with allocation %" PRIu32 " and later refused", call->starve);
    fputc('\n', out);
}
