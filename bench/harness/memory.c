#include "harness/memory.h"

#include "harness/heap.h"

enum { MOST_PER_ENTITY = 20, MOST_WHEN_EMPTY = 1024 + 64 * SWARM_TYPES, MOST_TO_VTABLE = 2 };

/* Over many worlds, because malloc keeps a few small blocks at hand and counts them as in use. */
static double empty_bytes(const Contender *contender)
{
    enum { WORLDS = 256 };
    World *worlds[WORLDS];
    double before = (double)heap_in_use();
    for (uint32_t i = 0; i < WORLDS; i++)
        worlds[i] = contender->open(0);
    double bytes = ((double)heap_in_use() - before) / WORLDS;
    for (uint32_t i = 0; i < WORLDS; i++)
        contender->close(worlds[i]);
    return bytes;
}

static double bytes_per_entity(const Contender *contender, Scene scene, uint32_t entities)
{
    Run run;
    begin_run(&run, (RunDef){.contender = contender, .scene = scene, .entities = entities});
    double before = (double)heap_in_use();
    open_world(&run);
    prepare(&run, &(Step){.spawn = everyone(&run)});
    prepare(&run, &(Step){.ticks = 1});
    double bytes = (double)heap_in_use() - before;
    close_world(&run);
    end_run(&run);
    return bytes / entities;
}

static bool is_named(const Contender *contender, const char *name)
{
    return strcmp(contender->name, name) == 0;
}

/* With no entities, the size of the world. */
static void report_swarm(Report *report, const Options *options, uint32_t entities)
{
    Contenders all = contenders_of(SWARM);
    for (uint32_t i = 0; i < all.count; i++) {
        const Contender *contender = all.items[i];
        if (!wants_contender(options, contender))
            continue;
        double bytes = entities ? bytes_per_entity(contender, SWARM, entities) - SWARM_PAYLOAD : empty_bytes(contender);
        print_row_name(entities ? "beyond_payload" : "empty_world", entities, contender);
        printf(" %9.1f", bytes);
        if (is_named(contender, "hasa") && (entities == 0 || entities == LARGE)) {
            printf("%8s", "");
            report_target(report, bytes, entities ? MOST_PER_ENTITY : MOST_WHEN_EMPTY);
        }
        putchar('\n');
    }
    putchar('\n');
}

static void report_strategy(Report *report, const Options *options)
{
    Contenders all = contenders_of(STRATEGY);
    double hasa = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const Contender *contender = all.items[i];
        if (!wants_contender(options, contender))
            continue;
        double bytes = bytes_per_entity(contender, STRATEGY, STRATEGY_ENTITIES);
        print_row_name("strategy", STRATEGY_ENTITIES, contender);
        printf(" %9.1f", bytes);
        if (hasa > 0)
            printf(" %7.2f", hasa / bytes);
        if (hasa > 0 && is_named(contender, "vtable"))
            report_target(report, hasa / bytes, MOST_TO_VTABLE);
        if (is_named(contender, "hasa"))
            hasa = bytes;
        putchar('\n');
    }
    putchar('\n');
}

void report_memory(Report *report, const Options *options)
{
    if (heap_in_use() == 0) {
        puts("Memory is not measured: that needs the allocator of glibc 2.33 or later.");
        return;
    }
    printf("Bytes held from malloc: by an empty world, per entity beyond its payload of %d, and per entity in all.\n\n"
           "%-16s %8s  %-12s %9s %7s %7s\n",
           SWARM_PAYLOAD, "memory", "entities", "contender", "bytes", "ratio", "target");
    report_swarm(report, options, 0);
    for (uint32_t i = 0; i < options->size_count; i++)
        report_swarm(report, options, options->sizes[i]);
    report_strategy(report, options);
}
