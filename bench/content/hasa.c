/* What content costs: reading constants, variants, large mods, and rooms that come and go. */
#include "allocate.h"
#include "hasa_yaml.h"
#include "heap.h"
#include "mix.h"

#include "armoury.gen.c" /* NOLINT(bugprone-suspicious-include): lets the methods inline */

#include <stdio.h>

enum { LINE = 100, ROOM_ENTITIES = 20 };

void armoury_fighter_on_strike(ArmouryFighter *fighter, const ArmourySelf *self)
{
    (void)self;
    fighter->dealt += fighter->damage;
}

void armoury_fighter_on_hit(ArmouryFighter *fighter, const ArmourySelf *self)
{
    fighter->dealt += armoury_fighter_props(self)->power;
}

void armoury_fighter_on_shoot(ArmouryFighter *fighter, const ArmourySelf *self)
{
    fighter->dealt += armoury_weapon(self->world, fighter->weapon)->damage;
}

typedef struct {
    HasaWorld *world;
    HasaType type;
    uint32_t count;
    char *text; /* of a mod or a scene */
} Game;

static void require(HasaResult result)
{
    if (result != HASA_OK)
        give_up("the world refused a mod or a scene");
}

static void load_mod(void *state)
{
    const Game *game = state;
    require(hasa_mod_load_memory(game->world, "mod.yaml", game->text, strlen(game->text)));
}

/* Its entities are of a variant if that is the contender. */
static Game open_game(const Trial *trial)
{
    Game game = {checked(armoury_world_new(NULL)), ARMOURY_TYPE_GOBLIN, trial->size, NULL};
    if (trial->entry->detail) {
        const char *mod = trial->entry->detail;
        require(hasa_mod_load_memory(game.world, "mod.yaml", mod, strlen(mod)));
        game.type = hasa_type_find(game.world, "Hobgoblin");
    }
    return game;
}

static void close_game(Trial *trial, Game *game)
{
    for (ArmouryGoblinIter it = armoury_goblin_iter(game->world); armoury_goblin_next(&it);)
        trial->checksum += mix(1, it.fighter->dealt);
    hasa_world_free(game->world);
    free(game->text);
}

static void spawn(void *state)
{
    const Game *game = state;
    for (uint32_t i = 0; i < game->count; i++)
        armoury_new(game->world, game->type, NULL);
}

static void play_tick(Trial *trial, void (*tick)(void *world))
{
    Game game = open_game(trial);
    spawn(&game);
    time_repeatedly(trial, tick, game.world, trial->size);
    close_game(trial, &game);
}

#define READER(name, call)                \
    static void name(void *world)         \
    {                                     \
        call(world);                      \
    }                                     \
    static void play_##name(Trial *trial) \
    {                                     \
        play_tick(trial, name);           \
    }

READER(by_field, armoury_by_field_strike_all)
READER(by_prop, armoury_by_prop_hit_all)
READER(by_entry, armoury_by_entry_shoot_all)

static void play_spawn(Trial *trial)
{
    Game game = open_game(trial);
    spawn(&game);
    for (uint32_t pass = 0; pass < passes(trial, 1); pass++) {
        hasa_world_clear(game.world);
        record(trial, measure(trial, spawn, &game), trial->size);
    }
    close_game(trial, &game);
}

typedef enum { ENTRIES_MOD, VARIANTS_MOD, ROOM } Text;

static char *write_text(Text kind, uint32_t count)
{
    static const char *const heads[] = {"mod: many\ndata:\n  Weapon:\n    entries:\n", "mod: many\nentities:\n",
                                        "entities:\n"};
    char *text = allocate_zeroed(count + 1, LINE), *end = text + sprintf(text, "%s", heads[kind]);
    for (unsigned i = 0; i < count; i++) {
        if (kind == ENTRIES_MOD)
            end += sprintf(end, "      bow%u: {extends: bow, damage: %u}\n", i, i);
        else if (kind == VARIANTS_MOD)
            end += sprintf(end, "  Goblin%u: {extends: Goblin, parts: {fighter: {set: {power: %u}}}}\n", i, i);
        else
            end +=
                sprintf(end, "  - {type: Goblin, id: g%u, parts: {fighter: {set: {foe: g%u}}}}\n", i, (i + 1) % count);
    }
    return text;
}

/* Loads the mod and makes one entity of each type. */
static void load_and_use(void *state)
{
    const Game *game = state;
    load_mod(state);
    for (HasaType type = 1; hasa_type_name(game->world, type); type++)
        armoury_new(game->world, type, NULL);
}

static void play_mod(Trial *trial, Text kind)
{
    Game game = open_game(trial);
    game.text = write_text(kind, trial->size);
    double before = heap_in_use(), nanoseconds = measure(trial, load_and_use, &game);
    bool counts_bytes = strncmp(trial->entry->workload, "bytes_", strlen("bytes_")) == 0;
    record(trial, counts_bytes ? heap_in_use() - before : nanoseconds, trial->size);
    if ((kind == ENTRIES_MOD ? armoury_weapon_count(game.world) : hasa_count(game.world, 0)) <= trial->size)
        give_up("a mod added less than it lists");
    close_game(trial, &game);
}

static void play_entries(Trial *trial)
{
    play_mod(trial, ENTRIES_MOD);
}

static void play_variants(Trial *trial)
{
    play_mod(trial, VARIANTS_MOD);
}

static void visit_rooms(void *state)
{
    const Game *game = state;
    for (uint32_t i = 0; i < game->count; i++) {
        HasaScene room = hasa_scene_open_memory(game->world, "room.yaml", game->text, strlen(game->text));
        if (hasa_count(game->world, 0) != ROOM_ENTITIES)
            give_up("a room did not open");
        require(hasa_scene_close(game->world, room));
    }
}

/* The time is for one opening and closing. The bytes are all that the world holds after the last. */
static void play_rooms(Trial *trial)
{
    char *text = write_text(ROOM, ROOM_ENTITIES);
    double before = heap_in_use();
    Game game = open_game(trial);
    game.text = text;
    double nanoseconds = measure(trial, visit_rooms, &game);
    if (strcmp(trial->entry->workload, "room") == 0)
        record(trial, nanoseconds, trial->size);
    else
        record(trial, heap_in_use() - before, 1);
    close_game(trial, &game);
}

static void enter_growth(const char *time, const char *bytes, Play *play, uint32_t size)
{
    enter(time, "hasa", play);
    enter(bytes, "hasa", play);
    set_sizes(time, size, 10 * size);
    set_sizes(bytes, size, 10 * size);
}

ENTRIES
{
    static const char mod[] = "mod: hob\nentities: {Hobgoblin: {extends: Goblin}}\n";
    enter("read_prop", "hasa", play_by_prop);
    enter("read_prop", "field", play_by_field);
    enter("read_entry", "hasa", play_by_entry);
    enter("read_entry", "field", play_by_field);
    enter("variant_spawn", "hasa", play_spawn)->detail = mod;
    enter("variant_spawn", "base", play_spawn);
    enter("variant_tick", "hasa", play_by_prop)->detail = mod;
    enter("variant_tick", "base", play_by_prop);
    set_sizes("read_prop", 10000, 0);
    set_sizes("read_entry", 10000, 0);
    set_sizes("variant_spawn", 10000, 0);
    set_sizes("variant_tick", 10000, 0);
    enter_growth("mod_entries", "bytes_entries", play_entries, 1000);
    enter_growth("mod_variants", "bytes_variants", play_variants, 100);
    enter_growth("room", "bytes_room", play_rooms, 100);
}
