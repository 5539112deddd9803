/* Opening, polling and closing, and what starts and stops when a page comes and goes. */
#define _POSIX_C_SOURCE 200809L
#include "inspector/inspector.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

enum { DEFAULT_HISTORY_BYTES = 256 << 20 };

static const double patience_seconds = 5;
/* A game that stood still, as in a debugger, could not hear the page meanwhile. */
static const double longest_frame_seconds = 0.25;

double hasa_inspect_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void detach(HasaInspector *inspector)
{
    hasa_history_clear(&inspector->history);
    hasa_timings_stop(inspector->timings);
    hasa_event_log_stop(inspector->events);
    free(inspector->plots);
    inspector->timings = NULL;
    inspector->events = NULL;
    inspector->plots = NULL;
    inspector->attached = false;
}

static bool attach(HasaInspector *inspector)
{
    inspector->timings = hasa_timings_start(inspector->world);
    inspector->events = hasa_event_log_start(inspector);
    inspector->plots = hasa_plots_start();
    inspector->polled_at = hasa_inspect_seconds();
    inspector->attached = inspector->timings && inspector->events && inspector->plots;
    if (!inspector->attached)
        detach(inspector);
    return inspector->attached;
}

static void tell_page(void *user, HasaResult result, const char *message)
{
    (void)result;
    HasaRequest *request = user;
    if (!*request->message)
        snprintf(request->message, sizeof request->message, "%s", message);
}

static bool answer(HasaRequest *request)
{
    HasaInspector *inspector = request->inspector;
    struct HasaReporter games = inspector->world->reporter;
    inspector->world->reporter = (struct HasaReporter){tell_page, request};
    inspector->silence = 0;
    request->json.failed = !inspector->attached && !attach(inspector);
    bool known = request->json.failed || hasa_inspect_answer(request);
    inspector->world->reporter = games;
    return known;
}

HasaInspector *hasa_inspect_open(HasaWorld *world, const HasaInspectDef *def)
{
    HasaInspectDef given = def ? *def : (HasaInspectDef){0};
    const char *title = given.title ? given.title : "World";
    HasaInspector *inspector = calloc(1, sizeof *inspector + strlen(title) + 1);
    if (!inspector) {
        hasa_fail(world, HASA_NO_MEMORY, "hasa_inspect_open: out of memory");
        return NULL;
    }
    memcpy(inspector->title, title, strlen(title) + 1);
    inspector->world = world;
    inspector->paused = given.paused;
    inspector->history.budget = given.history_bytes ? given.history_bytes : DEFAULT_HISTORY_BYTES;
    inspector->history.enabled = true;
    inspector->server = (HasaServer){.inspector = inspector, .answer = answer};
    if (hasa_server_start(&inspector->server, given.port))
        return inspector;
    hasa_fail(world, HASA_BAD_CALL, "hasa_inspect_open: cannot listen on 127.0.0.1:%u: %s", (unsigned)given.port,
              strerror(errno));
    free(inspector);
    return NULL;
}

const char *hasa_inspect_address(const HasaInspector *inspector)
{
    return inspector->server.address;
}

/* A page that has gone must not leave the game paused. */
static void mind_silence(HasaInspector *inspector)
{
    double now = hasa_inspect_seconds(), elapsed = now - inspector->polled_at;
    inspector->polled_at = now;
    inspector->silence += elapsed < longest_frame_seconds ? elapsed : longest_frame_seconds;
    if (inspector->silence < patience_seconds)
        return;
    detach(inspector);
    inspector->paused = false;
    inspector->steps = 0;
}

bool hasa_inspect_poll(HasaInspector *inspector)
{
    if (!inspector || hasa_permit_settled(inspector->world, "hasa_inspect_poll") != HASA_OK)
        return true;
    if (inspector->attached)
        mind_silence(inspector);
    if (inspector->attached)
        hasa_plots_sample(inspector);
    hasa_server_run(&inspector->server);
    if (inspector->paused && inspector->steps == 0)
        return false;
    if (inspector->steps)
        inspector->steps--;
    if (inspector->attached) {
        hasa_history_add(inspector);
        hasa_timings_begin_frame(inspector->timings);
    }
    inspector->frame++;
    inspector->revision++;
    return true;
}

void hasa_inspect_close(HasaInspector *inspector)
{
    if (!inspector)
        return;
    hasa_server_stop(&inspector->server);
    detach(inspector);
    free(inspector);
}
