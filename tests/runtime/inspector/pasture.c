/* usage: pasture TUFTS HISTORY_BYTES
 * A small game for the inspector's tests. It starts paused, prints its address, and ends with its input. For each line
 * of input it prints its frames, its world's hash, the calls that its own trace saw and the errors that it heard. The
 * line "assign" first overwrites a buffer by C assignment. */
#define _POSIX_C_SOURCE 200809L
#include "hasa_inspect.h"
#include "hasa_trace.h"
#include "hasa_yaml.h"
#include "pasture.gen.h"

#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

static const char scene[] =
    "entities:\n"
    "- {type: Sheep, id: dolly, common: {pos: [1, 2]}}\n"
    "- {type: Wolf, id: '<img src=x onerror=\"window.broken = 1\">', relations: {Hunts: dolly}}\n";

typedef struct Counts {
    unsigned frames, traced, errors;
} Counts;

void pasture_grazing_on_tick(PastureGrazing *grazing, const PastureSelf *self)
{
    if (++grazing->eaten % 2 == 0)
        pasture_bleated_emit(self->world, &(PastureBleated){self->entity, "<b>baa</b> Sheep 0x9"});
}

static void count_call(void *user, const char *name)
{
    (void)name;
    ((Counts *)user)->traced++;
}

static void count_error(void *user, HasaResult result, const char *message)
{
    (void)result;
    ((Counts *)user)->errors++;
    fprintf(stderr, "%s\n", message);
}

static void populate(HasaWorld *world, unsigned long tufts)
{
    hasa_scene_spawn_memory(world, "pasture", scene, strlen(scene));
    for (unsigned long i = 0; i < tufts; i++) {
        HasaEntity tuft = pasture_tuft_new(world, NULL);
        if (i % 1000 == 0)
            pasture_bell_plug(world, tuft, PASTURE_PART_COLLAR, NULL);
    }
}

/* Waits a moment for a line. False at the end of the input. */
static bool obey(HasaWorld *world, const Counts *counts)
{
    char line[32];
    if (poll(&(struct pollfd){.fd = 0, .events = POLLIN}, 1, 4) <= 0)
        return true;
    if (!fgets(line, sizeof line, stdin))
        return false;
    bool assigns = strcmp(line, "assign\n") == 0;
    if (assigns) {
        PastureMemory *memory = pasture_memory_get(world, hasa_scene_entity(world, "dolly"));
        memory->path = pasture_memory_get(world, pasture_sheep_new(world, NULL))->path;
    }
    printf("%u %" PRIu64 " %u %u\n", counts->frames, assigns ? 0 : hasa_world_hash(world), counts->traced,
           counts->errors);
    return fflush(stdout) == 0;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    Counts counts = {0};
    HasaWorld *world = pasture_world_new(&(HasaWorldDef){.on_error = count_error, .user = &counts});
    populate(world, strtoul(argv[1], NULL, 10));
    hasa_set_trace(world, &(HasaTrace){.end = count_call, .user = &counts});
    HasaInspector *inspector = hasa_inspect_open(
        world, &(HasaInspectDef){.title = "pasture <i>", .paused = true, .history_bytes = strtoul(argv[2], NULL, 10)});
    if (!inspector)
        return 1;
    printf("inspect at %s\n", hasa_inspect_address(inspector));
    fflush(stdout);
    while (obey(world, &counts)) {
        if (!hasa_inspect_poll(inspector))
            continue;
        counts.frames++;
        pasture_globals(world)->day++;
        pasture_ticking_tick_all(world);
        hasa_events_clear(world);
    }
    hasa_inspect_close(inspector);
    bool has_own_trace = hasa_trace(world).end == count_call;
    hasa_world_free(world);
    return has_own_trace ? 0 : 1;
}
