#include "harness/race.h"

#include "heap.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_won(const Race *heat, const Entry *entry)
{
    for (uint32_t i = 0; i < heat->count; i++)
        if (heat->results[i].entry == entry)
            return true;
    return false;
}

/* hasa, then its other set-ups, then the peers. */
static int rank_of(const Entry *entry)
{
    return strncmp(entry->contender, "hasa", 4) != 0 ? 2 : entry->contender[4] != '\0';
}

static uint32_t choose_field(const Options *options, const Race *race, const Race *heat, Result *field)
{
    const Workload *workload = race->workload;
    uint32_t count = 0;
    for (int rank = 0; rank < 3; rank++)
        for (const Entry *entry = workload->entries; entry < workload->entries + workload->count; entry++)
            if (rank_of(entry) == rank && wants_contender(options, entry) && (!heat || has_won(heat, entry)) &&
                !(entry->small_only && is_large(race->size)) && !(entry->slow && hurries(options, race->size)))
                field[count++] = (Result){.entry = entry};
    return count;
}

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Sorts the values, of which there is at least one. */
static double median(double *values, uint32_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static double run_once(const Options *options, uint32_t size, Result *result)
{
    Trial trial = {
        .entry = result->entry,
        .size = size,
        .hurried = hurries(options, size),
        .effort = options->effort,
        .cpu_time = options->cpu_time && !result->entry->threaded,
    };
    reset_heap();
    result->entry->play(&trial);
    if (trial.sample_count == 0)
        give_up("a contender recorded no sample");
    result->checksum = trial.checksum;
    result->operations = trial.operations;
    return median(trial.samples, trial.sample_count);
}

static void report_mismatch(const Race *race, const Result *found, const Result *expected)
{
    const Entry *culprit = found->entry;
    fprintf(stderr, "bench: %s at %" PRIu32 ": the checksum of %s%s%s is %016" PRIx64 ", but %s had %016" PRIx64 "\n",
            race->workload->name, race->size, culprit->contender, culprit->variant ? " with " : "",
            culprit->variant ? culprit->variant : "", found->checksum, expected->entry->contender, expected->checksum);
}

static void keep_if_fastest(Race *race, Result result)
{
    Result *kept = race->results;
    while (kept < race->results + race->count && strcmp(kept->entry->contender, result.entry->contender) != 0)
        kept++;
    if (kept == race->results + race->count)
        race->results[race->count++] = result;
    else if (result.least < kept->least)
        *kept = result;
}

Race run_race(const Options *options, const Workload *workload, uint32_t size, const Race *heat)
{
    Race race = {.workload = workload, .size = size, .agreed = true};
    Result field[MAX_ENTRIES];
    uint32_t count = choose_field(options, &race, heat, field);
    uint32_t rounds = is_memory(workload->name) ? 1 : rounds_at(options, size);
    double times[MAX_ENTRIES][MAX_ROUNDS];
    Result first = {0};
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t i = 0; i < count; i++) {
            times[i][round] = run_once(options, size, &field[i]);
            if (round == 0 && i == 0)
                first = field[i];
            if (field[i].checksum != first.checksum) {
                report_mismatch(&race, &field[i], &first);
                race.agreed = false;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        field[i].median = median(times[i], rounds);
        field[i].least = times[i][0];
        if (options->format == AS_OPERATIONS)
            race.results[race.count++] = field[i];
        else
            keep_if_fastest(&race, field[i]);
    }
    return race;
}
