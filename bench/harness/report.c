#include "harness/report.h"

#include <inttypes.h>

void print_row_name(const char *name, uint32_t entities, const Contender *contender)
{
    char label[32];
    snprintf(label, sizeof label, "%s %s", contender->name, contender->variant ? contender->variant : "");
    printf("%-16s %8" PRIu32 "  %-12s", name, entities, label);
}

void report_target(Report *report, double figure, double target)
{
    report->targets += 1;
    report->met += figure <= target;
    printf(" %7.2f  %s", target, figure <= target ? "met" : "MISSED");
}

static void print_table(Report *report, const Race *race)
{
    const Result *hasa = strcmp(race->results[0].contender->name, "hasa") == 0 ? race->results : NULL;
    if (report->races == 0)
        printf("Nanoseconds per operation, over the rounds. A ratio is hasa's minimum divided by the contender's.\n\n"
               "%-16s %8s  %-12s %9s %9s %7s %7s\n",
               "workload", "entities", "contender", "minimum", "median", "ratio", "target");
    for (const Result *result = race->results; result < race->results + race->count; result++) {
        print_row_name(race->workload->name, race->entities, result->contender);
        printf(" %9.2f %9.2f", result->least, result->median);
        if (hasa && result != hasa) {
            double ratio = hasa->least / result->least;
            double target = target_of(race->workload, result->contender->name, race->entities);
            printf(" %7.2f", ratio);
            if (target > 0)
                report_target(report, ratio, target);
        }
        putchar('\n');
    }
    putchar('\n');
}

static void print_tsv(const Race *race)
{
    for (const Result *result = race->results; result < race->results + race->count; result++)
        printf("%s\t%" PRIu32 "\t%s\t%.3f\n", race->workload->name, race->entities, result->contender->name,
               result->least);
}

static void print_checksum(const Race *race)
{
    printf("%-16s %8" PRIu32 "  %016" PRIx64 " ", race->workload->name, race->entities, race->results[0].checksum);
    for (uint32_t i = 0; i < race->count; i++)
        printf(" %s", race->results[i].contender->name);
    putchar('\n');
}

void report_race(Report *report, const Race *race)
{
    if (report->format == AS_TABLE)
        print_table(report, race);
    else if (report->format == AS_TSV)
        print_tsv(race);
    else
        print_checksum(race);
    report->races += 1;
    fflush(stdout);
}

void report_totals(const Report *report)
{
    if (report->format == AS_TABLE && report->targets > 0)
        printf("%" PRIu32 " of %" PRIu32 " targets met.\n", report->met, report->targets);
}
