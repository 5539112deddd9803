/* How long each `_all` and spans call takes, over the latest frames. */
#include "inspector/inspector.h"

#include "hasa_trace.h"

#include <stdlib.h>

enum { TIMED_FRAMES = 120, MOST_CALLS = 256, MOST_NESTED = 32, NAME_SIZE = 128 };

typedef struct Timing {
    char name[NAME_SIZE]; /* a copy, since the function may be in a library that is unloaded */
    float seconds[TIMED_FRAMES];
    uint32_t calls; /* in the latest frame */
} Timing;

struct HasaTimings {
    HasaWorld *world;
    HasaTrace games; /* the trace that was there, which hears of every call too */
    bool passing_on; /* that one may in turn pass calls on to ours */
    size_t frames;
    size_t depth;
    double began[MOST_NESTED];
    size_t count;
    Timing calls[MOST_CALLS];
};

static void pass_on(HasaTimings *timings, void (*hear)(void *user, const char *name), const char *name)
{
    timings->passing_on = true;
    if (hear)
        hear(timings->games.user, name);
    timings->passing_on = false;
}

static void begin_call(void *user, const char *name)
{
    HasaTimings *timings = user;
    if (timings->passing_on)
        return;
    pass_on(timings, timings->games.begin, name);
    if (timings->depth++ < MOST_NESTED)
        timings->began[timings->depth - 1] = hasa_inspect_seconds();
}

static Timing *find_timing(HasaTimings *timings, const char *name)
{
    for (size_t i = 0; i < timings->count; i++)
        if (strncmp(timings->calls[i].name, name, NAME_SIZE - 1) == 0)
            return &timings->calls[i];
    if (timings->count == MOST_CALLS)
        return NULL;
    snprintf(timings->calls[timings->count].name, NAME_SIZE, "%s", name);
    return &timings->calls[timings->count++];
}

static void end_call(void *user, const char *name)
{
    HasaTimings *timings = user;
    if (timings->passing_on)
        return;
    double now = hasa_inspect_seconds();
    Timing *timing = --timings->depth < MOST_NESTED ? find_timing(timings, name) : NULL;
    if (timing) {
        timing->seconds[timings->frames % TIMED_FRAMES] += (float)(now - timings->began[timings->depth]);
        timing->calls++;
    }
    pass_on(timings, timings->games.end, name);
}

static HasaResult take_over(HasaTimings *timings)
{
    timings->games = hasa_trace(timings->world);
    return hasa_set_trace(timings->world, &(HasaTrace){.begin = begin_call, .end = end_call, .user = timings});
}

HasaTimings *hasa_timings_start(HasaWorld *world)
{
    HasaTimings *timings = calloc(1, sizeof *timings);
    if (timings)
        timings->world = world;
    if (timings && take_over(timings) == HASA_OK)
        return timings;
    free(timings);
    return NULL;
}

void hasa_timings_begin_frame(HasaTimings *timings)
{
    if (hasa_trace(timings->world).user != timings)
        take_over(timings);
    timings->frames++;
    for (size_t i = 0; i < timings->count; i++) {
        timings->calls[i].seconds[timings->frames % TIMED_FRAMES] = 0;
        timings->calls[i].calls = 0;
    }
}

void hasa_timings_stop(HasaTimings *timings)
{
    if (timings && hasa_trace(timings->world).user == timings)
        hasa_set_trace(timings->world, timings->games.begin || timings->games.end ? &timings->games : NULL);
    free(timings);
}

void hasa_route_timings(HasaRequest *request)
{
    const HasaTimings *timings = request->inspector->timings;
    size_t frames = timings->frames < TIMED_FRAMES ? timings->frames : TIMED_FRAMES;
    HasaJson *json = &request->json;
    hasa_json_count(json, "frames", frames);
    hasa_json_open(json, "calls", '[');
    for (const Timing *timing = timings->calls; frames && timing < timings->calls + timings->count; timing++) {
        double sum = 0, longest = 0;
        for (size_t age = 0; age < frames; age++) {
            double seconds = timing->seconds[(timings->frames - age) % TIMED_FRAMES];
            sum += seconds;
            longest = seconds > longest ? seconds : longest;
        }
        hasa_json_open(json, NULL, '{');
        hasa_json_string(json, "name", timing->name);
        hasa_json_count(json, "calls", timing->calls);
        hasa_json_real(json, "latest", timing->seconds[timings->frames % TIMED_FRAMES]);
        hasa_json_real(json, "mean", sum / (double)frames);
        hasa_json_real(json, "longest", longest);
        hasa_json_close(json, '}');
    }
    hasa_json_close(json, ']');
}
