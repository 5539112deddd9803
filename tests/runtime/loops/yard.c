#include "runtime/loops/yard.h"

#include <stdio.h>

HasaWorld *yard;
TestAllocator yard_memory;
void (*yard_action)(const YardSelf *self);

static HasaResult last_result;
static char words[1024];

static void note_error(void *user, HasaResult result, const char *message)
{
    (void)user;
    (void)message;
    last_result = result;
}

HasaResult yard_take_error(void)
{
    HasaResult result = last_result;
    last_result = HASA_OK;
    return result;
}

int yard_setup(void **state)
{
    (void)state;
    yard_memory = (TestAllocator){0};
    yard_action = NULL;
    yard_take_log();
    yard = yard_world_new(&(HasaWorldDef){test_allocate, test_release, note_error, &yard_memory});
    return yard ? 0 : -1;
}

int yard_teardown(void **state)
{
    (void)state;
    hasa_world_free(yard);
    return yard_take_error() == HASA_OK && yard_memory.live_blocks == 0 ? 0 : -1;
}

HasaEntity yard_make(HasaType type, int id)
{
    HasaEntity entity = yard_new(yard, type, &(YardCommon){.id = id});
    assert_true(hasa_alive(yard, entity));
    return entity;
}

void yard_log(const char *format, ...)
{
    size_t length = strlen(words);
    if (length && length + 1 < sizeof words)
        words[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words + length, sizeof words - length, format, arguments);
    va_end(arguments);
}

const char *yard_take_log(void)
{
    static char taken[sizeof words];
    memcpy(taken, words, sizeof words);
    memset(words, 0, sizeof words);
    return taken;
}

static int reply(const YardActor *actor, const YardSelf *self)
{
    if (yard_action)
        yard_action(self);
    return actor->value;
}

void yard_actor_on_idle(YardActor *actor, const YardSelf *self)
{
    assert_ptr_equal(actor, yard_actor_at(self->world, self->entity, self->part));
    yard_log("%d.%s", self->common->id, hasa_part_name(self->world, self->part));
    reply(actor, self);
}

void yard_actor_on_act(YardActor *actor, const YardSelf *self, int round)
{
    actor->value = round;
    yard_actor_on_idle(actor, self);
}

void yard_actor_on_think(YardActor *actor, const YardSelf *self)
{
    reply(actor, self);
}

#define ANSWER(type, method)                                            \
    type yard_actor_on_##method(YardActor *actor, const YardSelf *self) \
    {                                                                   \
        return (type)reply(actor, self);                                \
    }

ANSWER(int, total)
ANSWER(float, scale)
ANSWER(int, least)
ANSWER(double, most)
ANSWER(bool, some)
ANSWER(bool, every)
ANSWER(uint8_t, small_sum)
ANSWER(int8_t, small_product)

int64_t yard_actor_on_large_sum(YardActor *actor, const YardSelf *self, int64_t answer)
{
    return reply(actor, self) ? answer : 0;
}
