#include "harness/entries.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Workload workloads[MAX_WORKLOADS];
uint32_t workload_count;

void give_up(const char *reason)
{
    fprintf(stderr, "bench: %s\n", reason);
    exit(1);
}

Workload *find_workload(const char *name)
{
    for (uint32_t i = 0; i < workload_count; i++)
        if (strcmp(workloads[i].name, name) == 0)
            return &workloads[i];
    return NULL;
}

Entry *enter(const char *workload, const char *contender, Play *play)
{
    Workload *found = find_workload(workload);
    if (found ? found->count == MAX_ENTRIES : workload_count == MAX_WORKLOADS)
        give_up("there are more entries than entries.h has room for");
    if (!found) {
        found = &workloads[workload_count++];
        found->name = workload;
    }
    Entry *entry = &found->entries[found->count++];
    *entry = (Entry){.workload = workload, .contender = contender, .play = play};
    return entry;
}

void set_sizes(const char *workload, uint32_t small, uint32_t large)
{
    Workload *found = find_workload(workload);
    if (!found)
        give_up("set_sizes names a workload that has not been entered");
    found->sizes[0] = small;
    found->sizes[1] = large;
}
