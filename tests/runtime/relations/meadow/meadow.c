#include "meadow.h"

#include <stdio.h>

HasaWorld *world;
TestAllocator memory;
const HasaEntity nobody = {0};
void (*on_flock)(const MeadowSelf *self);

static struct {
    char log[1024];
    size_t length;
    const char *awaited;
    void (*action)(const MeadowSelf *self);
    size_t errors;
    HasaResult result;
    char message[1024];
} seen;

static void on_error(void *user, HasaResult result, const char *message)
{
    (void)user;
    seen.errors++;
    seen.result = result;
    snprintf(seen.message, sizeof seen.message, "%s", message);
}

void check_error(HasaResult result, const char *words, const char *file, int line)
{
    if (seen.errors != 1 || seen.result != result) {
        print_error("%zu errors, of which the last is %d: %s\n", seen.errors, (int)seen.result, seen.message);
        _fail(file, line);
    }
    check_contains(seen.message, words, true, file, line);
    seen.errors = 0;
}

HasaWorld *another_meadow(void)
{
    return meadow_world_new(&(HasaWorldDef){test_allocate, test_release, on_error, &memory});
}

int meadow_setup(void **state)
{
    (void)state;
    memset(&seen, 0, sizeof seen);
    memory = (TestAllocator){0};
    on_flock = NULL;
    world = another_meadow();
    return world ? 0 : -1;
}

int meadow_teardown(void **state)
{
    (void)state;
    hasa_world_free(world);
    if (seen.errors)
        print_error("an error was not expected: %s\n", seen.message);
    if (memory.live_bytes)
        print_error("%zu bytes were not freed\n", memory.live_bytes);
    return seen.errors || memory.live_bytes ? -1 : 0;
}

HasaEntity make(HasaType type, int id)
{
    HasaEntity entity = meadow_new(world, type, &(MeadowCommon){id});
    assert_true(hasa_alive(world, entity));
    take_log();
    return entity;
}

int id_of(HasaEntity entity)
{
    const MeadowCommon *common = meadow_common(world, entity);
    return common ? common->id : -1;
}

const char *sources_of(HasaEntity target, HasaRelation relation)
{
    static char digits[32];
    size_t count = 0;
    for (HasaSourceIter it = hasa_source_iter(world, target, relation); count < 31 && hasa_source_next(&it);)
        digits[count++] = (char)('0' + id_of(it.entity));
    digits[count] = 0;
    return digits;
}

const char *take_log(void)
{
    seen.log[seen.length] = 0;
    seen.length = 0;
    return seen.log;
}

void once(const char *entry, void (*action)(const MeadowSelf *self))
{
    seen.awaited = entry;
    seen.action = action;
}

static bool note(const char *what, const MeadowSelf *self)
{
    static const char *const reasons[] = {
        [HASA_REASON_PLAY] = "",         [HASA_REASON_MORPH] = " (morph)",     [HASA_REASON_CLEAR] = " (clear)",
        [HASA_REASON_LOAD] = " (load)",  [HASA_REASON_COMPACT] = " (compact)", [HASA_REASON_RESTORE] = " (restore)",
        [HASA_REASON_CLOSE] = " (close)"};
    char entry[64];
    if (seen.length + 2 * sizeof entry > sizeof seen.log)
        return true;
    snprintf(entry, sizeof entry, "%s %d%s", what, self->common->id, reasons[hasa_hook_reason(self->world)]);
    seen.length += (size_t)snprintf(seen.log + seen.length, 2 * sizeof entry, "%s%s", seen.length ? ", " : "", entry);
    if (!seen.awaited || strcmp(seen.awaited, entry) != 0)
        return true;
    seen.awaited = NULL;
    if (!seen.action)
        return false;
    seen.action(self);
    return true;
}

#define LOGGED(Type, snake, hook, what)                                            \
    void meadow_##snake##_on_##hook(Meadow##Type *(snake), const MeadowSelf *self) \
    {                                                                              \
        (void)(snake);                                                             \
        note(what, self);                                                          \
    }

LOGGED(Living, living, destroy, "destroy")
LOGGED(Living, living, act, "act")
LOGGED(Chasing, chasing, activate, "chase")
LOGGED(Chasing, chasing, deactivate, "unchase")
LOGGED(Roaming, roaming, activate, "roam")
LOGGED(Roaming, roaming, deactivate, "unroam")

bool meadow_living_on_create(MeadowLiving *living, const MeadowSelf *self)
{
    (void)living;
    return note("create", self);
}

void meadow_living_on_flock(MeadowLiving *living, const MeadowSelf *self)
{
    (void)living;
    on_flock(self);
}
