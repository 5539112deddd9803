/* The values of a Sack and of the globals, and events. Every text is the end of one long one, so its length tells all.
 */
#include "driver.h"

#include <string.h>

static const char long_text[MAX_LABEL + 1] = "what the model test keeps in its odd bag";

const char *text_of_length(size_t length)
{
    return long_text + MAX_LABEL - length;
}

static int64_t length_of(const char *text, Id id)
{
    size_t length = text ? strlen(text) : 0;
    if (length > MAX_LABEL || (length && strcmp(text, text_of_length(length)) != 0))
        disagree("a text or string is garbled", id);
    return (int64_t)length;
}

void stock_sack(ToySack *sack, int value)
{
    static int stacks[3][2];
    static size_t turn;
    int *stack = stacks[turn++ % 3];
    stack[0] = value;
    stack[1] = -value;
    sack->value = value;
    sack->label = hasa_text(text_of_length((size_t)value % MAX_LABEL));
    sack->stack.items = stack;
    sack->stack.count = 2;
}

static int64_t stuff_stack(HasaWorld *world, ToyIntBuffer *stack, const Call *call)
{
    size_t value = (size_t)call->value;
    if (call->detail == STUFF_SWAP)
        return toy_int_buffer_swap(world, stack, &toy_globals(world)->stack);
    if (call->detail == STUFF_RESIZE)
        return toy_int_buffer_resize(world, stack, value % MAX_STACK);
    if (call->detail == STUFF_REMOVE)
        return stack->count ? (int64_t)toy_int_buffer_remove(world, stack, value % stack->count) : SKIPPED;
    if (stack->count == MAX_STACK)
        return SKIPPED;
    return call->detail == STUFF_PUSH ? toy_int_buffer_push(world, stack, call->value)
                                      : toy_int_buffer_insert(world, stack, value % (stack->count + 1), call->value);
}

static int64_t stuff_sack(HasaWorld *world, ToySack *sack, const Call *call, HasaEntity other)
{
    ToyWeaponId weapon = (ToyWeaponId)(call->value % (WEAPON_COUNT + 1));
    switch (call->detail) {
    case STUFF_PUT:
        if (hasa_is_null(other) || sack->threat.count == MAX_THREAT)
            return SKIPPED;
        return toy_entity_int_map_put(world, &sack->threat, other, call->value);
    case STUFF_ERASE:
        return hasa_is_null(other) ? SKIPPED : (int64_t)toy_entity_int_map_erase(world, &sack->threat, other);
    case STUFF_EFFECT:
        if (call->value % 3 == 0)
            sack->effect = (ToyEffect){.kind = TOY_EFFECT_DAMAGE, .as.damage = call->value};
        else if (call->value % 3 == 1)
            sack->effect = (ToyEffect){.kind = TOY_EFFECT_SUMMON, .as.summon = other};
        else /* what the last kind left behind it must not count */
            sack->effect.kind = TOY_EFFECT_CHAIN, sack->effect.as.chain = weapon;
        return HASA_OK;
    case STUFF_WEAPON:
        sack->weapon = weapon;
        return HASA_OK;
    case STUFF_NOTE:
        sack->note = text_of_length(1 + (size_t)call->value % MAX_LABEL);
        return HASA_OK;
    case STUFF_PAL:
        sack->pal = other;
        return HASA_OK;
    default:
        sack->cache = call->value;
        return HASA_OK;
    }
}

int64_t stuff(Driver *driver, const Request *request)
{
    HasaWorld *world = driver->world;
    const Call *call = &request->call;
    HasaEntity entity = driver->known[request->target].handle;
    ToySack *sack = hasa_alive(world, entity) ? toy_sack_at(world, entity, call->name) : NULL;
    if (!sack && (request->target || call->detail > STUFF_SWAP))
        return SKIPPED;
    if (call->detail == STUFF_LABEL)
        return hasa_text_set(world, sack ? &sack->label : &toy_globals(world)->label,
                             text_of_length((size_t)call->value % MAX_LABEL));
    if (call->detail <= STUFF_SWAP)
        return stuff_stack(world, sack ? &sack->stack : &toy_globals(world)->stack, call);
    return stuff_sack(world, sack, call, driver->known[request->other].handle);
}

static int64_t range_of(const HasaWorld *world, ToyWeaponId weapon)
{
    return weapon ? toy_weapon(world, weapon)->range : 0;
}

static void record_sack(Driver *driver, Id id, const ToySack *sack)
{
    record(driver, FACT_CONTENT, id, STUFF_PUT, (int64_t)sack->threat.count);
    for (size_t i = 0; i < sack->threat.count; i++) {
        if (toy_entity_int_map_find(&sack->threat, sack->threat.items[i].key) != &sack->threat.items[i].value)
            disagree("a map does not find its own key", id);
        record(driver, FACT_THREAT, meet(driver, sack->threat.items[i].key), 0, sack->threat.items[i].value);
    }
    const ToyEffect *effect = &sack->effect;
    if (effect->kind == TOY_EFFECT_SUMMON)
        record(driver, FACT_REFERENCE, id, STUFF_EFFECT, meet(driver, effect->as.summon));
    else
        record(driver, FACT_CONTENT, id, STUFF_EFFECT,
               effect->kind == TOY_EFFECT_DAMAGE ? effect->as.damage : -1 - range_of(driver->world, effect->as.chain));
    record(driver, FACT_CONTENT, id, STUFF_WEAPON, range_of(driver->world, sack->weapon));
    int64_t length = length_of(sack->note, id);
    record(driver, FACT_CONTENT, id, STUFF_NOTE, sack->note == text_of_length((size_t)length) ? -length : length);
    record(driver, FACT_REFERENCE, id, STUFF_PAL, meet(driver, sack->pal));
    record(driver, FACT_CONTENT, id, STUFF_CACHE, sack->cache);
}

void record_contents(Driver *driver, Id id, const ToySack *sack)
{
    const HasaText *label = sack ? &sack->label : &toy_globals(driver->world)->label;
    const ToyIntBuffer *stack = sack ? &sack->stack : &toy_globals(driver->world)->stack;
    if (length_of(label->chars, id) != (int64_t)label->length)
        disagree("a text has the wrong length", id);
    record(driver, FACT_CONTENT, id, STUFF_LABEL, (int64_t)label->length);
    record(driver, FACT_CONTENT, id, STUFF_RESIZE, (int64_t)stack->count);
    for (size_t i = 0; i < stack->count; i++)
        record(driver, FACT_CONTENT, id, STUFF_PUSH, stack->items[i]);
    if (sack)
        record_sack(driver, id, sack);
}

/* Events */

static void record_events(Driver *driver, ToyPingIter it, bool cancelled)
{
    while (toy_ping_next(&it))
        record(driver, FACT_EVENT, 0, cancelled, length_of(it.ping->note, 0));
    record(driver, FACT_EVENT, 0, cancelled, -1);
}

static HasaResult emit_ping(HasaWorld *world, size_t length)
{
    char note[PINGS + 1];
    HasaResult result = toy_ping_emit(world, &(ToyPing){memcpy(note, text_of_length(length), length + 1)});
    memset(note, '?', PINGS);
    return result;
}

int64_t call_on_events(Driver *driver, const Request *request)
{
    HasaWorld *world = driver->world;
    if (request->call.op == OP_EMIT)
        return emit_ping(world, (size_t)request->call.value);
    if (request->call.op == OP_SHOW) {
        record_events(driver, toy_ping_iter(world), false);
        record_events(driver, toy_ping_cancelled_iter(world), true);
        return request->call.detail ? hasa_events_clear(world) : HASA_OK;
    }
    if (request->call.op == OP_CONFIRM) {
        driver->confirmed = request->frame > driver->confirmed ? request->frame : driver->confirmed;
        return hasa_events_confirm(world, request->frame);
    }
    HasaResult result = request->frame < MAX_FRAMES ? hasa_events_frame(world, request->frame) : HASA_OK;
    if (result == HASA_OK && request->frame < MAX_FRAMES)
        driver->frame = request->frame;
    return result;
}
