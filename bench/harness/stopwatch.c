/* Timing and samples. */
#define _POSIX_C_SOURCE 200809L

#include "bench.h"

#include <time.h>

/* A profiler tells the timed work from its preparation by this name. */
static void timed_step(void (*work)(void *state), void *state)
{
    work(state);
    __asm__ volatile(""); /* no tail call, or the profiler would see this function end early */
}

double measure(const Trial *trial, void (*work)(void *state), void *state)
{
    clockid_t clock = trial->cpu_time ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
    void (*volatile step)(void (*)(void *), void *) = timed_step; /* so that it is neither inlined nor cloned */
    struct timespec start;
    struct timespec end;
    clock_gettime(clock, &start);
    step(work, state);
    clock_gettime(clock, &end);
    return (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec);
}

void record(Trial *trial, double amount, uint64_t operations)
{
    trial->operations += operations;
    if (trial->sample_count < MAX_SAMPLES)
        trial->samples[trial->sample_count++] = amount / (double)operations;
}

uint32_t passes(const Trial *trial, uint32_t weight)
{
    uint32_t count = trial->effort * weight / trial->size;
    if (count > MAX_SAMPLES)
        return MAX_SAMPLES;
    return count ? count : 1;
}

typedef struct {
    void (*work)(void *state);
    void *state;
    uint32_t times;
} Repetition;

static void repeat(void *state)
{
    const Repetition *repetition = state;
    for (uint32_t i = 0; i < repetition->times; i++)
        repetition->work(repetition->state);
}

void time_repeatedly(Trial *trial, void (*work)(void *state), void *state, uint64_t operations)
{
    Repetition repetition = {work, state, passes(trial, 1)};
    work(state);
    for (uint32_t sample = 0; sample < (trial->hurried ? 3 : 7); sample++)
        record(trial, measure(trial, repeat, &repetition), operations * repetition.times);
}
