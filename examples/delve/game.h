/* The dungeon's rules. Nothing here draws. */
#ifndef EXAMPLES_DELVE_GAME_H
#define EXAMPLES_DELVE_GAME_H

#include "common/numbers.h"
#include "common/project.h"
#include "delve.gen.h"

enum { COLUMNS = 20, ROWS = 12, TILE_COUNT = COLUMNS * ROWS };

/* A map's tile layer. */
typedef struct Floor {
    bool is_wall[TILE_COUNT];
} Floor;

/* What the game has read from its files. */
typedef struct Dungeon {
    char folder[LONGEST_PATH]; /* the checkout, with a slash after it */
    Floor *floors;             /* by room */
} Dungeon;

/* floor.c */

/* Reads the mods, and then every room's tiles. `level` is the path of level.yaml. False after a message. */
bool dungeon_open(Dungeon *dungeon, HasaWorld *world, const char *level);
void dungeon_close(Dungeon *dungeon);
bool is_wall(const HasaWorld *world, DelvePlace place);
/* The creature, door or chest there, or null. */
HasaEntity obstacle_at(const HasaWorld *world, DelvePlace place);
bool is_free(const HasaWorld *world, DelvePlace place);
/* In steps, were nothing in the way. */
int distance(DelvePlace a, DelvePlace b);
bool is_in_sight(const HasaWorld *world, DelvePlace from, DelvePlace to);

/* path.c */

extern const DelvePlace directions[4];
DelvePlace place_plus(DelvePlace place, DelvePlace offset);
/* Fills `steps`, of TILE_COUNT, with the shortest way from `to` back to the tile beside `from`. 0 if there is none. */
size_t path_find(const HasaWorld *world, DelvePlace from, DelvePlace to, DelvePlace *steps);
/* False if there is no free tile to be reached from there. */
bool nearest_free(const HasaWorld *world, DelvePlace from, DelvePlace *found);

/* turn.c */

/* Replaces the world's contents with a new game. False after a message. */
bool game_start(HasaWorld *world, const char *level, uint32_t seed);
/* The hero follows the command, and then everything else acts. The caller clears the events. */
void game_turn(HasaWorld *world, DelveCommand command);
int roll(HasaWorld *world, int sides);
void tell(HasaWorld *world, const char *who, const char *verb, const char *what);

/* room.c */

/* Closes the current room, if there is one, and opens another as it was left. False after a message. */
bool room_enter(HasaWorld *world, DelveRoomId room);
/* Makes an entity that belongs to the current room. */
HasaEntity room_spawn(HasaWorld *world, HasaType type, DelvePlace place);

/* creature.c */

const char *name_of(const HasaWorld *world, HasaEntity entity);
/* 0 for what does not live. */
int hp_of(const HasaWorld *world, HasaEntity creature);
int most_hp_of(const HasaWorld *world, HasaEntity creature);
bool are_enemies(const HasaWorld *world, HasaEntity a, HasaEntity b);
/* The nearest enemy in sight and in range, or null. */
HasaEntity nearest_enemy(const HasaWorld *world, HasaEntity creature, int range);
void step_to(HasaWorld *world, HasaEntity creature, DelvePlace place);
/* A negative amount heals. */
void harm(HasaWorld *world, HasaEntity source, HasaEntity victim, int amount);

/* monster.c */

/* Adds to the threat that a monster feels from an enemy. It does nothing for the hero. */
void brain_resent(HasaWorld *world, HasaEntity monster, HasaEntity enemy, int amount);

/* effect.c */

void effects_apply(HasaWorld *world, DelveEffectList effects, HasaEntity source, HasaEntity target);
/* These two give false if there is no target in reach. */
bool attack(HasaWorld *world, HasaEntity attacker, HasaEntity target);
bool cast(HasaWorld *world, HasaEntity caster, DelveSpellId id);

/* item.c */

int bag_count(const HasaWorld *world, HasaEntity owner, DelveItemId item);
/* False if there is none. */
bool bag_take(HasaWorld *world, HasaEntity owner, DelveItemId item);
void loot_drop(HasaWorld *world, DelveLootId id, DelvePlace place);

/* hero.c */

int mana_of(const HasaWorld *world, HasaEntity hero);

/* script.c */

/* What a scripted player would do now. */
DelveCommand script_command(HasaWorld *world);

#endif
