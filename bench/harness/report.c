/* Prints results as they come. */
#include "harness/race.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_table(const Race *race, bool first)
{
    const Result *hasa = strcmp(race->results[0].entry->contender, "hasa") == 0 ? race->results : NULL;
    if (first)
        printf("Nanoseconds for each operation, or bytes where the name says so, over the rounds.\n"
               "A ratio is hasa's minimum divided by the contender's.\n\n%-18s %8s  %-16s %10s %10s %7s\n",
               "workload", "size", "contender", "minimum", "median", "ratio");
    for (const Result *result = race->results; result < race->results + race->count; result++) {
        char label[64];
        const Entry *entry = result->entry;
        snprintf(label, sizeof label, "%s %s", entry->contender, entry->variant ? entry->variant : "");
        printf("%-18s %8" PRIu32 "  %-16s %10.2f %10.2f", entry->workload, race->size, label, result->least,
               result->median);
        if (hasa && result != hasa && result->least > 0)
            printf(" %7.2f", hasa->least / result->least);
        putchar('\n');
    }
    putchar('\n');
}

static void print_tsv(const Race *race, bool operations)
{
    for (const Result *result = race->results; result < race->results + race->count; result++)
        printf("%s\t%" PRIu32 "\t%s\t%.3f\n", race->workload->name, race->size,
               operations && result->entry->variant ? result->entry->variant : result->entry->contender,
               operations ? (double)result->operations : result->least);
}

static void print_checksum(const Race *race)
{
    printf("%-18s %8" PRIu32 "  %016" PRIx64 " ", race->workload->name, race->size, race->results[0].checksum);
    for (uint32_t i = 0; i < race->count; i++)
        printf(" %s", race->results[i].entry->contender);
    putchar('\n');
}

void report_race(Format format, const Race *race, bool first)
{
    if (format == AS_TABLE)
        print_table(race, first);
    else if (format == AS_CHECKSUMS)
        print_checksum(race);
    else
        print_tsv(race, format == AS_OPERATIONS);
    fflush(stdout);
}
