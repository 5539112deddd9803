/* Runs, each in a process of its own, so that a crash or a hang shrinks like any other failure. */
#ifndef HASA_TESTS_MODEL_TRIAL_H
#define HASA_TESTS_MODEL_TRIAL_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Plan {
    uint64_t seed;
    uint32_t crowd, steps;
} Plan;

/* Whether the runtime agreed with the model; if not, the run is printed, after shrinking if that is asked for. Adds
 * the calls that were made to `calls`. */
bool try_plan(Plan plan, bool shrinking, uint64_t *calls);

#endif
