/* The values of a Sack and of the globals, and events. The order of the facts is that of driver_contents.c. */
#include "model.h"

#include <string.h>

const Contents *contents_of(const Contents *contents)
{
    static const Contents defaults = {.label = DEFAULT_LABEL, .cache = DEFAULT_CACHE};
    return contents ? contents : &defaults;
}

Contents *edit_contents(Model *model, const Contents **contents)
{
    Contents *copy = allocate_array(1, sizeof *copy);
    *copy = *contents_of(*contents);
    copy->older = model->newest_contents;
    *contents = model->newest_contents = copy;
    return copy;
}

const Contents *stocked_contents(Model *model, int value)
{
    const Contents *stocked = NULL;
    Contents *contents = edit_contents(model, &stocked);
    contents->label = value % MAX_LABEL;
    contents->stack[0] = value;
    contents->stack[1] = -value;
    contents->stack_count = 2;
    return stocked;
}

static int64_t stuff_stack(Contents *contents, const Call *call)
{
    size_t value = (size_t)call->value, count = contents->stack_count;
    int *stack = contents->stack;
    if (call->detail == STUFF_RESIZE) {
        memset(stack + count, 0, (MAX_STACK - count) * sizeof *stack);
        contents->stack_count = value % MAX_STACK;
    } else if (call->detail == STUFF_REMOVE && count) {
        for (size_t i = value % count + 1; i < count; i++)
            stack[i - 1] = stack[i];
        contents->stack_count--;
    } else if (call->detail != STUFF_REMOVE && count < MAX_STACK) {
        size_t at = call->detail == STUFF_PUSH ? count : value % (count + 1);
        for (size_t i = count; i > at; i--)
            stack[i] = stack[i - 1];
        stack[at] = call->value;
        contents->stack_count++;
    } else {
        return SKIPPED;
    }
    return HASA_OK;
}

static size_t find_threat(const Contents *contents, const Entity *key)
{
    size_t at = 0;
    while (at < contents->threat_count && contents->threats[at].key != key)
        at++;
    return at;
}

static int64_t stuff_map(Contents *contents, const Call *call, Entity *key)
{
    size_t at = find_threat(contents, key);
    if (!key || (call->detail == STUFF_PUT && contents->threat_count == MAX_THREAT))
        return SKIPPED;
    if (call->detail == STUFF_PUT) {
        contents->threat_count += at == contents->threat_count;
        contents->threats[at] = (Threat){key, call->value};
    } else if (at < contents->threat_count) {
        contents->threats[at] = contents->threats[--contents->threat_count];
    }
    return HASA_OK;
}

static void swap_stacks(Contents *a, Contents *b)
{
    Contents former = *a;
    memmove(a->stack, b->stack, sizeof a->stack);
    a->stack_count = b->stack_count;
    memcpy(b->stack, former.stack, sizeof b->stack);
    b->stack_count = former.stack_count;
}

static void stuff_plain(Contents *contents, const Call *call, Entity *other)
{
    int weapon = call->value % (WEAPON_COUNT + 1);
    if (call->detail == STUFF_LABEL) {
        contents->label = call->value % MAX_LABEL;
    } else if (call->detail == STUFF_EFFECT) {
        contents->summons = call->value % 3 == 1;
        contents->summoned = contents->summons ? other : NULL;
        contents->effect = call->value % 3 == 0 ? call->value : contents->summons ? 0 : -1 - weapon;
    } else if (call->detail == STUFF_WEAPON) {
        contents->weapon = weapon;
    } else if (call->detail == STUFF_NOTE) {
        contents->note = -1 - call->value % MAX_LABEL;
    } else if (call->detail == STUFF_PAL) {
        contents->pal = other;
    } else {
        contents->cache = call->value;
    }
}

int64_t check_stuffing(Model *model, const Request *request)
{
    const Call *call = &request->call;
    Entity *entity = entity_of(model, request->target), *other = entity_of(model, request->other);
    int position = entity && entity->alive ? part_position(entity->type, call->name) : NO_POSITION;
    Part *sack = position != NO_POSITION && entity->parts[position].component == SACK ? &entity->parts[position] : NULL;
    if (!sack && (entity || call->detail > STUFF_SWAP))
        return SKIPPED;
    if (call->detail != STUFF_SWAP && ran_out_of_memory(model))
        return HASA_NO_MEMORY;
    Contents *contents = edit_contents(model, sack ? &sack->contents : &model->world.contents);
    if (call->detail == STUFF_PUT || call->detail == STUFF_ERASE)
        return stuff_map(contents, call, other);
    if (call->detail >= STUFF_PUSH && call->detail <= STUFF_RESIZE)
        return stuff_stack(contents, call);
    if (call->detail != STUFF_SWAP)
        stuff_plain(contents, call, other);
    else if (sack)
        swap_stacks(contents, edit_contents(model, &model->world.contents));
    return HASA_OK;
}

void check_contents(Model *model, Entity *entity, const Contents *contents)
{
    contents = contents_of(contents);
    expect(model, FACT_CONTENT, entity, STUFF_LABEL, contents->label);
    expect(model, FACT_CONTENT, entity, STUFF_RESIZE, (int64_t)contents->stack_count);
    for (size_t i = 0; i < contents->stack_count; i++)
        expect(model, FACT_CONTENT, entity, STUFF_PUSH, contents->stack[i]);
    if (!entity)
        return;
    expect(model, FACT_CONTENT, entity, STUFF_PUT, (int64_t)contents->threat_count);
    for (size_t i = 0; i < contents->threat_count; i++) {
        size_t at = find_threat(contents, entity_of(model, peek(model).entity));
        const Threat *threat = &contents->threats[at < contents->threat_count ? at : 0];
        expect(model, FACT_THREAT, threat->key, 0, threat->value);
    }
    if (contents->summons)
        expect_entity(model, FACT_REFERENCE, entity, STUFF_EFFECT, contents->summoned);
    else
        expect(model, FACT_CONTENT, entity, STUFF_EFFECT, contents->effect);
    expect(model, FACT_CONTENT, entity, STUFF_WEAPON, contents->weapon);
    expect(model, FACT_CONTENT, entity, STUFF_NOTE, contents->note);
    expect_entity(model, FACT_REFERENCE, entity, STUFF_PAL, contents->pal);
    expect(model, FACT_CONTENT, entity, STUFF_CACHE, contents->cache);
}

/* Events, by counting: the nth of its kind in a run of a frame is new if that frame has shown fewer. */

static int cancelled_count(const Events *events, int value)
{
    int count = 0;
    for (size_t frame = 0; frame < MAX_FRAMES; frame++)
        if (events->shown[frame][value] > events->emitted[frame][value])
            count += events->shown[frame][value] - events->emitted[frame][value];
    return count;
}

static void emit(Events *events, int value)
{
    if (events->frame && ++events->emitted[events->frame][value] <= events->shown[events->frame][value])
        return;
    if (events->waiting_count == sizeof events->waiting / sizeof *events->waiting)
        disagree("the model has too many events", 0);
    events->waiting[events->waiting_count].frame = events->frame;
    events->waiting[events->waiting_count++].value = value;
}

static void start_frame(Events *events, uint32_t frame)
{
    size_t kept = 0;
    for (size_t i = 0; i < events->waiting_count; i++) {
        if (events->waiting[i].frame < frame)
            events->waiting[kept++] = events->waiting[i];
        else
            events->emitted[events->waiting[i].frame][events->waiting[i].value]--;
    }
    events->waiting_count = kept;
    events->frame = frame;
    memset(events->emitted[frame], 0, sizeof events->emitted[frame]);
}

static void show_events(Model *model, bool then_clear)
{
    Events *events = &model->events;
    for (size_t i = 0; i < events->waiting_count; i++)
        expect(model, FACT_EVENT, NULL, false, events->waiting[i].value);
    expect(model, FACT_EVENT, NULL, false, -1);
    int counts[MAX_LABEL + 1] = {0};
    for (int64_t value; (value = take(model, FACT_EVENT, NULL, true)) >= 0;)
        counts[value]++;
    for (int value = 0; value <= MAX_LABEL; value++)
        if (counts[value] != (value < PINGS ? cancelled_count(events, value) : 0))
            disagree("the wrong events are cancelled", 0);
    if (then_clear) {
        memcpy(events->shown, events->emitted, sizeof events->shown);
        events->waiting_count = 0;
    }
}

HasaResult check_event_call(Model *model, const Request *request)
{
    Op op = request->call.op;
    if ((op == OP_EMIT || op == OP_FRAME) && ran_out_of_memory(model))
        return HASA_NO_MEMORY;
    if (op == OP_EMIT && model->reason < HASA_REASON_COMPACT)
        emit(&model->events, request->call.value);
    if (op == OP_FRAME && request->frame < MAX_FRAMES)
        start_frame(&model->events, request->frame);
    if (op == OP_SHOW)
        show_events(model, request->call.detail);
    return HASA_OK;
}

/* What is cancelled stays so until the next clear. */
void forget_frames(Model *model)
{
    Events *events = &model->events;
    int cancelled[PINGS];
    for (int value = 0; value < PINGS; value++)
        cancelled[value] = cancelled_count(events, value);
    memset(events->shown, 0, sizeof events->shown);
    memset(events->emitted, 0, sizeof events->emitted);
    memcpy(events->shown[0], cancelled, sizeof cancelled);
    for (size_t i = 0; i < events->waiting_count; i++)
        events->waiting[i].frame = 0;
    events->frame = 0;
}
