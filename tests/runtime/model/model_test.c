/* The runtime against a model of its rules. README.md explains it. */
/* build: args --runs 120 */
#include "support/test.h"
#include "trial.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct Options {
    uint64_t seed, runs, calls;
    bool shrinking;
} Options;

/* Most runs have a few entities that meet often. Some pass a word's 64 rows or a page's 256, and a few a chunk's. */
static Plan plan_for(uint64_t seed)
{
    if (seed % 400 == 100)
        return (Plan){seed, 34000, 40};
    if (seed % 40 == 20)
        return (Plan){seed, 300 + (uint32_t)(seed / 40 % 4) * 300, 100};
    if (seed % 10 == 5)
        return (Plan){seed, 400, 8};
    if (seed % 20 == 10)
        return (Plan){seed, 70 + (uint32_t)(seed / 20 % 4) * 40, 150};
    return (Plan){seed, 2 + (uint32_t)(seed % 13), seed % 3 ? 300 : 80};
}

static void the_runtime_keeps_the_rules_under_random_calls(void **state)
{
    const Options *options = *state;
    uint64_t calls = 0, runs = 0;
    for (; runs < options->runs && calls < options->calls; runs++)
        assert_true(try_plan(plan_for(options->seed + runs), options->shrinking, &calls));
    assert_true(calls > 0);
    print_message("%" PRIu64 " calls in %" PRIu64 " runs\n", calls, runs);
}

static bool read_options(char **arguments, Options *options)
{
    for (; *arguments; arguments++) {
        uint64_t *number = NULL;
        if (strcmp(*arguments, "--seed") == 0)
            number = &options->seed;
        else if (strcmp(*arguments, "--runs") == 0)
            number = &options->runs;
        else if (strcmp(*arguments, "--calls") == 0)
            number = &options->calls;
        else if (strcmp(*arguments, "--no-shrink") == 0)
            options->shrinking = false;
        else
            return false;
        char *end = NULL;
        if (number && (!*++arguments || (*number = strtoull(*arguments, &end, 10), *end)))
            return false;
    }
    return true;
}

int main(int count, char **arguments)
{
    Options options = {.seed = 1, .runs = UINT64_MAX, .calls = 1000000, .shrinking = true};
    if (count < 1 || !read_options(arguments + 1, &options)) {
        fputs("usage: model_test [--seed FIRST] [--runs MOST] [--calls ENOUGH] [--no-shrink]\n", stderr);
        return 2;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_runtime_keeps_the_rules_under_random_calls, &options)};
    return cmocka_run_group_tests_name("model", tests, NULL, NULL);
}
