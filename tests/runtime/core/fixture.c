#include "fixture.h"

#include <stdio.h>

/* Included, so that Plain's methods inline into the tick as a game's would. */
#include "zoo.gen.c" /* NOLINT(bugprone-suspicious-include) */

HasaWorld *world;
TestAllocator memory;
HasaEntity subject;
HasaResult last_error;
char last_message[512];

enum { MAX_CUES = 8, TRACE_SIZE = 2048 };

typedef struct Cue {
    const char *event;
    Action action; /* NULL refuses */
    bool repeats;
} Cue;

static struct Recorder {
    char trace[TRACE_SIZE];
    size_t length;
    Cue cues[MAX_CUES];
    size_t cue_count;
    size_t errors;
    size_t created, active;
    void (*body)(void);
} recorder;

static void record_error(void *user, HasaResult result, const char *message)
{
    assert_ptr_equal(user, &memory);
    recorder.errors++;
    last_error = result;
    snprintf(last_message, sizeof last_message, "%s", message);
}

size_t take_errors(void)
{
    size_t count = recorder.errors;
    recorder.errors = 0;
    return count;
}

const char *take_trace(void)
{
    recorder.trace[recorder.length] = '\0';
    recorder.length = 0;
    return recorder.trace;
}

int zoo_setup(void **state)
{
    (void)state;
    memset(&recorder, 0, sizeof recorder);
    memory = (TestAllocator){.failing = false};
    subject = (HasaEntity){0};
    world = zoo_world_new(&(HasaWorldDef){test_allocate, test_release, record_error, &memory});
    return world ? 0 : -1;
}

int zoo_teardown(void **state)
{
    (void)state;
    if (recorder.errors)
        fail_msg("an unexpected error: %s", last_message);
    for (size_t i = 0; i < recorder.cue_count; i++)
        if (recorder.cues[i].event && !recorder.cues[i].repeats)
            fail_msg("\"%s\" never happened", recorder.cues[i].event);
    forget_actions();
    assert_ok(hasa_world_free(world));
    assert_int_equal(recorder.created, 0);
    assert_int_equal(recorder.active, 0);
    assert_int_equal(memory.live_blocks, 0);
    return 0;
}

void start_again(void)
{
    zoo_teardown(NULL);
    assert_int_equal(zoo_setup(NULL), 0);
}

static void add_cue(Cue cue)
{
    assert_true(recorder.cue_count < MAX_CUES);
    recorder.cues[recorder.cue_count++] = cue;
}

void once(const char *event, Action action)
{
    add_cue((Cue){event, action, false});
}

void always(const char *event, Action action)
{
    add_cue((Cue){event, action, true});
}

void refuse(const char *event)
{
    add_cue((Cue){event, NULL, false});
}

void forget_actions(void)
{
    recorder.cue_count = 0;
}

static bool run_cues(const char *event, const ZooSelf *self)
{
    bool accepted = true;
    for (size_t i = 0; i < recorder.cue_count; i++) {
        Cue cue = recorder.cues[i];
        if (!cue.event || strcmp(cue.event, event) != 0)
            continue;
        if (!cue.repeats)
            recorder.cues[i].event = NULL;
        if (cue.action)
            cue.action(self);
        else
            accepted = false;
    }
    return accepted;
}

/* Gives false if the event was to be refused. */
static bool happen(const char *verb, const ZooSelf *self, const char *suffix)
{
    char event[64];
    bool has_room = recorder.length + sizeof event + 2 < TRACE_SIZE;
    if (!has_room && !recorder.cue_count)
        return true;
    const char *part = hasa_part_name(self->world, self->part);
    if (self->common->id)
        snprintf(event, sizeof event, "%s %d.%s%s", verb, self->common->id, part, suffix);
    else
        snprintf(event, sizeof event, "%s %s%s", verb, part, suffix);
    if (has_room)
        recorder.length += (size_t)sprintf(recorder.trace + recorder.length, recorder.length ? ", %s" : "%s", event);
    return run_cues(event, self);
}

bool zoo_probe_on_create(ZooProbe *probe, const ZooSelf *self)
{
    probe->active_at = NULL;
    probe->created = happen("create", self, "");
    recorder.created += probe->created;
    return probe->created;
}

void zoo_probe_on_destroy(ZooProbe *probe, const ZooSelf *self)
{
    assert_true(probe->created && !probe->active_at);
    probe->created = false;
    recorder.created--;
    happen("destroy", self, "");
}

void zoo_probe_on_activate(ZooProbe *probe, const ZooSelf *self)
{
    assert_true(probe->created && !probe->active_at);
    probe->active_at = probe;
    recorder.active++;
    happen("activate", self, "");
}

void zoo_probe_on_deactivate(ZooProbe *probe, const ZooSelf *self)
{
    assert_ptr_equal(probe->active_at, probe);
    probe->active_at = NULL;
    recorder.active--;
    happen("deactivate", self, "");
}

void zoo_probe_on_tick(ZooProbe *probe, const ZooSelf *self, int amount)
{
    assert_ptr_equal(probe->active_at, probe);
    probe->ticks += amount;
    happen("tick", self, "");
}

int zoo_probe_on_read(ZooProbe *probe, const ZooSelf *self)
{
    (void)self;
    return probe->value;
}

bool zoo_sub_probe_on_create(ZooSubProbe *sub_probe, const ZooSelf *self)
{
    assert_true(sub_probe->probe.created);
    return happen("create", self, "+");
}

void zoo_sub_probe_on_destroy(ZooSubProbe *sub_probe, const ZooSelf *self)
{
    assert_true(sub_probe->probe.created);
    happen("destroy", self, "+");
}

void zoo_sub_probe_on_activate(ZooSubProbe *sub_probe, const ZooSelf *self)
{
    assert_non_null(sub_probe->probe.active_at);
    happen("activate", self, "+");
}

void zoo_sub_probe_on_deactivate(ZooSubProbe *sub_probe, const ZooSelf *self)
{
    assert_non_null(sub_probe->probe.active_at);
    happen("deactivate", self, "+");
}

int zoo_sub_probe_on_read(ZooSubProbe *sub_probe, const ZooSelf *self)
{
    return zoo_probe_on_read(&sub_probe->probe, self) + (int)sub_probe->extra;
}

void zoo_ballast_on_activate(ZooBallast *ballast, const ZooSelf *self)
{
    (void)ballast;
    (void)self;
}

void zoo_lamp_on_destroy(ZooLamp *lamp, const ZooSelf *self)
{
    (void)lamp;
    happen("destroy", self, "");
}

void zoo_lamp_on_activate(ZooLamp *lamp, const ZooSelf *self)
{
    (void)lamp;
    happen("activate", self, "");
}

void zoo_lamp_on_deactivate(ZooLamp *lamp, const ZooSelf *self)
{
    (void)lamp;
    happen("deactivate", self, "");
}

void zoo_plain_on_tick(ZooPlain *plain, const ZooSelf *self, int amount)
{
    (void)self;
    plain->ticks += amount;
}

int zoo_plain_on_read(ZooPlain *plain, const ZooSelf *self)
{
    (void)self;
    return plain->value;
}

bool zoo_watcher_on_create(ZooWatcher *watcher, const ZooSelf *self)
{
    watcher->seen = watcher->probe->value;
    return happen("create", self, "");
}

void zoo_watcher_on_destroy(ZooWatcher *watcher, const ZooSelf *self)
{
    assert_ptr_equal(watcher->probe, zoo_probe_at(self->world, self->entity, ZOO_PART_A));
    happen("destroy", self, "");
}

void zoo_host_on_host(ZooHost *host, const ZooSelf *self)
{
    zoo_host_on_activate(host, self);
}

void zoo_host_on_activate(ZooHost *host, const ZooSelf *self)
{
    (void)host;
    (void)self;
    void (*body)(void) = recorder.body;
    recorder.body = NULL;
    if (body)
        body();
}

void run_in(Context context, void (*body)(void))
{
    if (context == IN_SCOPE) {
        assert_ok(hasa_defer_begin(world));
        body();
        assert_ok(hasa_defer_end(world));
        return;
    }
    HasaEntity stage = zoo_stage_new(world, NULL);
    recorder.body = context == IN_HOOK ? body : NULL;
    assert_ok(hasa_set_enabled(world, stage, ZOO_PART_HOST, true));
    if (context != IN_HOOK)
        recorder.body = body;
    if (context == IN_METHOD)
        zoo_hosting_host(world, stage);
    if (context == IN_TICK)
        zoo_hosting_host_all(world);
    assert_true(recorder.body == NULL);
    assert_ok(hasa_destroy(world, stage));
}

void destroy_self(const ZooSelf *self)
{
    hasa_destroy(self->world, self->entity);
}

void destroy_subject(const ZooSelf *self)
{
    hasa_destroy(self->world, subject);
}

void go_idle(const ZooSelf *self)
{
    hasa_set_state(self->world, self->entity, ZOO_STATE_IDLE);
}

void go_busy(const ZooSelf *self)
{
    hasa_set_state(self->world, self->entity, ZOO_STATE_BUSY);
}

HasaEntity make_with_id(HasaType type, int id)
{
    ZooCommon common = zoo_common_defaults(world, type);
    common.id = id;
    HasaEntity entity = zoo_new(world, type, &common);
    assert_true(hasa_alive(world, entity));
    take_trace();
    return entity;
}

HasaEntity make(HasaType type)
{
    return make_with_id(type, zoo_common_defaults(world, type).id);
}

size_t count_probe_loop(void)
{
    size_t count = 0;
    for (ZooProbeIter it = zoo_probe_iter(world); zoo_probe_next(&it);)
        count++;
    return count;
}
