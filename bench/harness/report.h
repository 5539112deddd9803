/* Prints results as they come. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "harness/race.h"

typedef struct {
    Format format;
    uint32_t races, targets, met;
} Report;

void report_race(Report *report, const Race *race);

/* Adds to a row the target, and whether the figure is within it. */
void report_target(Report *report, double figure, double target);

void report_totals(const Report *report);

/* Starts a row of a table. */
void print_row_name(const char *name, uint32_t entities, const Contender *contender);

#endif
