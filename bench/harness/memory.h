/* The memory that each contender's worlds take. */
#ifndef BENCH_MEMORY_H
#define BENCH_MEMORY_H

#include "harness/report.h"

void report_memory(Report *report, const Options *options);

#endif
