/* All that a workload needs of the harness. A source file in any folder of bench/ enters its own contenders:
 *
 *     static void play_push(Trial *trial)
 *     {
 *         State state = set_up(trial->size);
 *         for (uint32_t pass = 0; pass < passes(trial, 1); pass++)
 *             record(trial, measure(trial, push_all, &state), trial->size);
 *         trial->checksum = digest(&state);
 *         tear_down(&state);
 *     }
 *
 *     ENTRIES
 *     {
 *         enter("push", "hasa", play_push);
 *     }
 *
 * The contenders of one workload run in interleaved rounds, and must all end with one checksum. */
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MAX_SAMPLES = 200 };

typedef struct Entry Entry;

/* One contender's turn at one workload. Its figure is the median of its samples. */
typedef struct {
    const Entry *entry;
    uint32_t size; /* how many entities, or whatever else the workload counts */
    bool hurried;  /* time is short: take few samples */
    uint64_t checksum;

    uint32_t effort; /* from here on, the harness's own */
    bool cpu_time;
    uint64_t operations;
    uint32_t sample_count;
    double samples[MAX_SAMPLES];
} Trial;

/* Sets up, records at least one sample, sets the checksum and frees all that it made. */
typedef void Play(Trial *trial);

struct Entry {
    const char *workload;  /* one whose name starts with "bytes_" records memory, and any other nanoseconds */
    const char *contender; /* ratios are taken for "hasa" */
    Play *play;
    const char *variant; /* of the entries that share a contender, only the fastest is reported */
    const void *detail;  /* for `play` to read */
    bool small_only;     /* it is left out above 100,000 */
    bool slow;           /* the same, but only under --quick */
    bool threaded;       /* it is always timed by the wall clock */
};

/* A file's one function that runs before main. */
#define ENTRIES __attribute__((constructor)) static void add_entries(void)

/* Gives the entry, so that the caller can set its other members. */
Entry *enter(const char *workload, const char *contender, Play *play);
/* Gives an entered workload its own sizes in place of the command line's. `large` may be 0. */
void set_sizes(const char *workload, uint32_t small, uint32_t large);

/* Calls work(state), and gives the nanoseconds that it took. */
double measure(const Trial *trial, void (*work)(void *state), void *state);
/* Adds a sample: so many nanoseconds, or bytes, for so many operations. */
void record(Trial *trial, double amount, uint64_t operations);
/* How often to repeat a pass over `size` items so that the trial makes `weight` times its effort: at least once. */
uint32_t passes(const Trial *trial, uint32_t weight);
/* For work that is too short to time once: does it once untimed, then records a few samples of `passes` calls each. */
void time_repeatedly(Trial *trial, void (*work)(void *state), void *state, uint64_t operations);

/* Ends the program with a message. For failures that leave nothing to measure, such as a lack of memory. */
__attribute__((noreturn)) void give_up(const char *reason);

#ifdef __cplusplus
}
#endif

#endif
