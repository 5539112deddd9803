/* Times saving and loading against libyaml alone on the same bytes: its emitter, fed events that are ready, and its
 * parser, whose events are thrown away. */
#include "hasa_yaml.h"
#include "random.h"
#include "realm.h"
#include "town.gen.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <yaml.h>

enum { ROUNDS = 5 };

static void require(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "save_bench: %s failed\n", what);
    exit(1);
}

static float random_float(uint64_t *seed)
{
    return (float)random_below(seed, 1 << 24) / 4096;
}

/* Every real has all its digits, every name differs, and every citizen has a list of handles. */
static HasaWorld *make_town(size_t count, char (*names)[24], HasaEntity *citizens)
{
    HasaWorld *world = town_world_new(NULL);
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        TownCitizenDef def = town_citizen_defaults(world);
        snprintf(names[i], sizeof names[i], "citizen %u", (unsigned)i);
        def.common.at = (TownPoint){random_float(&seed), random_float(&seed)};
        def.person.name = names[i];
        def.person.age = (uint8_t)i;
        def.person.wealth = random_float(&seed);
        def.person.luck = (double)(next_random(&seed) >> 11) / 0x1p53;
        def.person.goods = (TownGoods)(i % 8);
        def.person.friends.items = &citizens[random_below(&seed, count - 1)];
        def.person.friends.count = 2;
        citizens[i] = town_citizen_new(world, &def);
    }
    return world;
}

/* The least that an entity can be, so that what each costs shows most. */
static HasaWorld *make_fittings(size_t count)
{
    HasaWorld *world = town_world_new(NULL);
    for (size_t i = 0; i < count; i++)
        town_fitting_new(world, NULL);
    return world;
}

/* Gives the number of events, and keeps them if there is a place. */
static size_t parse(const HasaSave *save, yaml_event_t *events)
{
    yaml_parser_t parser;
    require(yaml_parser_initialize(&parser), "libyaml");
    yaml_parser_set_input_string(&parser, (const unsigned char *)save->text, save->length);
    size_t count = 0;
    for (bool ended = false; !ended; count++) {
        yaml_event_t event;
        require(yaml_parser_parse(&parser, &event), "parsing");
        ended = event.type == YAML_STREAM_END_EVENT;
        if (events)
            events[count] = event;
        else
            yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return count;
}

static void keep_least(double *least, clock_t start)
{
    double time = (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
    if (*least == 0 || time < *least)
        *least = time;
}

static void time_emitter(const HasaSave *save, size_t count, double *least)
{
    yaml_event_t *events = malloc(count * sizeof *events);
    unsigned char *text = malloc(save->length);
    yaml_emitter_t emitter;
    require(events && text && yaml_emitter_initialize(&emitter), "allocating");
    parse(save, events);
    size_t length = 0;
    yaml_emitter_set_output_string(&emitter, text, save->length, &length);
    yaml_emitter_set_width(&emitter, -1);
    clock_t start = clock();
    for (size_t i = 0; i < count; i++)
        require(yaml_emitter_emit(&emitter, &events[i]), "emitting");
    keep_least(least, start);
    yaml_emitter_delete(&emitter);
    free(text);
    free(events);
}

static void measure(size_t count, bool bare)
{
    char(*names)[24] = malloc(count * sizeof *names);
    HasaEntity *citizens = malloc(count * sizeof *citizens);
    require(names && citizens, "allocating");
    HasaWorld *world = bare ? make_fittings(count) : make_town(count, names, citizens);
    double saving = 0, emitting = 0, loading = 0, parsing = 0, megabytes = 0;
    for (int round = 0; round < ROUNDS; round++) {
        HasaSave save;
        clock_t start = clock();
        require(hasa_save_memory(world, &save) == HASA_OK, "saving");
        keep_least(&saving, start);

        HasaWorld *loaded = town_world_new(NULL);
        start = clock();
        require(hasa_load_memory(loaded, "save", save.text, save.length) == HASA_OK, "loading");
        keep_least(&loading, start);
        require(hasa_world_hash(loaded) == hasa_world_hash(world), "comparing");
        hasa_world_free(loaded);

        start = clock();
        size_t event_count = parse(&save, NULL);
        keep_least(&parsing, start);
        time_emitter(&save, event_count, &emitting);
        megabytes = (double)save.length / 1e6;
        hasa_save_free(&save);
    }
    printf("%-5s %8lu %6.1f %8.1f %10.1f %6.2f %8.1f %9.1f %6.2f\n", bare ? "bare" : "full", (unsigned long)count,
           megabytes, saving, emitting, saving / emitting, loading, parsing, loading / parsing);
    hasa_world_free(world);
    free(citizens);
    free(names);
}

/* Content: the time, and the most memory that the world's allocator held. */

static void report(const char *what, size_t count, double time, size_t bytes)
{
    printf("%-10s %9lu %9.1f %9.2f\n", what, (unsigned long)count, time, (double)bytes / 1e6);
}

static void measure_mod(size_t count, bool adds_variants)
{
    enum { LINE = 80 };
    char *text = malloc((count + 1) * LINE), *end = text;
    require(text, "allocating");
    end += sprintf(end, adds_variants ? "mod: big\nentities:\n" : "mod: big\ndata:\n Weapon:\n  entries:\n");
    for (unsigned long i = 0; i < count; i++)
        end += sprintf(end,
                       adds_variants ? " G%lu: {extends: Goblin, parts: {living: {set: {hp: %lu}}}}\n"
                                     : "   w%lu: {extends: rifle, title: t%lu}\n",
                       i, i);
    double least = 0;
    Realm realm;
    for (int round = 0; round < ROUNDS; round++) {
        realm_open(&realm);
        clock_t start = clock();
        require(realm_try_mod(&realm, text) == HASA_OK, "loading a mod");
        keep_least(&least, start);
        realm_close(&realm);
    }
    report(adds_variants ? "variants" : "entries", count, least, realm.allocator.peak_bytes);
    free(text);
}

static void measure_visits(size_t count)
{
    Realm realm;
    realm_open(&realm);
    require(realm_try_scene(&realm, "entities: [{type: Hero, id: hero}]") == HASA_OK, "spawning");
    HasaScene room = realm_room(&realm, realm_cellar);
    double time = 0;
    clock_t start = clock();
    for (size_t i = 0; i < count; i++) {
        HasaSave save;
        require(hasa_scene_save(realm.world, room, &save) == HASA_OK, "saving a room");
        hasa_scene_close(realm.world, room);
        room = realm_room(&realm, save.text);
        hasa_save_free(&save);
    }
    keep_least(&time, start);
    report("visits", count, time, realm.allocator.peak_bytes);
    realm_close(&realm);
}

static void measure_tiles(size_t count)
{
    Realm saved, loaded;
    uint8_t *tiles = malloc(count);
    require(tiles, "allocating");
    for (size_t i = 0; i < count; i++)
        tiles[i] = (uint8_t)i;
    realm_open(&saved);
    realm_open(&loaded);
    realm_globals(saved.world)->tiles.items = tiles;
    realm_globals(saved.world)->tiles.count = count;
    HasaSave save = realm_save(&saved);
    double time = 0;
    clock_t start = clock();
    require(hasa_load_memory(loaded.world, "save", save.text, save.length) == HASA_OK, "loading");
    keep_least(&time, start);
    report("tiles", count, time, loaded.allocator.peak_bytes);
    hasa_save_free(&save);
    realm_close(&loaded);
    realm_close(&saved);
    free(tiles);
}

int main(void)
{
    printf("kind  entities     MB  save ms emitter ms  ratio  load ms parser ms  ratio\n");
    measure(10000, false);
    measure(100000, false);
    measure(10000, true);
    measure(100000, true);
    printf("\n%-10s %9s %9s %9s\n", "content", "count", "ms", "peak MB");
    measure_mod(1000, false);
    measure_mod(10000, false);
    measure_mod(100, true);
    measure_mod(1000, true);
    measure_visits(100);
    measure_visits(1000);
    measure_tiles((size_t)1024 * 1024);
    measure_tiles((size_t)4096 * 4096);
    return 0;
}
