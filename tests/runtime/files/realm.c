#include "realm.h"

#include "core/world.h"

#include <stdio.h>

const char realm_busy_scene[] =
    "globals: {turn: 4, log: Night falls, visits: {Rock: 2, Hero: 1}, tiles: [1, 2], floors: [steel, wood]}\n"
    "entities:\n"
    "  - type: Hero\n"
    "    id: hero\n"
    "    common: {gold: 250}\n"
    "    parts:\n"
    "      bag:\n"
    "        set:\n"
    "          label: Ada's\n"
    "          stacks: [{item: club, count: 2}, {item: sniper}]\n"
    "          prices: {sniper: 90}\n"
    "          marks: [wet, cursed]\n"
    "          charm: {at: [1, 2]}\n"
    "      hand: {type: Gun, set: {weapon: club}}\n"
    "  - type: Goblin\n"
    "    id: b\n"
    "    relations: {Hunts: hero, Rides: a}\n"
    "    parts:\n"
    "      living: {set: {hp: 2}}\n"
    "      mind: {set: {threat: {a: 5, hero: 9, b: 1}, routes: [{name: home, stops: [camp, a]}]}}\n"
    "  - {type: Goblin, id: a, relations: {Hunts: hero}, parts: {living: {set: {hp: 10}}}}\n"
    "  - {type: Camp, id: camp, children: {chief: {id: chief}}}\n";

const char realm_cellar[] =
    "entities:\n"
    "  - type: Goblin\n"
    "    id: guard\n"
    "    relations: {Hunts: {outside: hero}}\n"
    "    parts:\n"
    "      living: {set: {hp: 1}}\n"
    "      mind:\n"
    "        set: {ally: {outside: hero}, threat: {cook: 1, '{outside: hero}': 8}, routes: [{stops: [exit]}]}\n"
    "  - {type: Goblin, id: cook, parent: exit, parts: {living: {set: {hp: 2}}}}\n"
    "  - {type: Rock, id: exit}\n";

static void *allocate(void *user, size_t size, size_t align)
{
    Realm *realm = user;
    bool is_over = realm->budget && realm->allocator.live_bytes + size > realm->budget;
    return is_over ? NULL : test_allocate(&realm->allocator, size, align);
}

static void release(void *user, void *memory, size_t size)
{
    test_release(&((Realm *)user)->allocator, memory, size);
}

static void keep_error(void *user, HasaResult result, const char *message)
{
    Realm *realm = user;
    realm->result = result;
    realm->error_count++;
    snprintf(realm->message, sizeof realm->message, "%s", message);
}

void realm_open(Realm *realm)
{
    *realm = (Realm){.world = NULL};
    realm->world = realm_world_new(&(HasaWorldDef){allocate, release, keep_error, realm});
    assert_non_null(realm->world);
}

void realm_close(Realm *realm)
{
    assert_int_equal(hasa_world_free(realm->world), HASA_OK);
    assert_int_equal(realm->allocator.live_blocks, 0);
}

int realm_setup(void **state)
{
    Realm *realm = malloc(sizeof *realm);
    assert_non_null(realm);
    realm_open(realm);
    *state = realm;
    return 0;
}

int realm_teardown(void **state)
{
    realm_close(*state);
    free(*state);
    return 0;
}

HasaResult realm_try_scene(Realm *realm, const char *text)
{
    return hasa_scene_spawn_memory(realm->world, "level.yaml", text, strlen(text));
}

HasaResult realm_try_mod(Realm *realm, const char *text)
{
    return hasa_mod_load_memory(realm->world, "mod.yaml", text, strlen(text));
}

void realm_ok(const Realm *realm, HasaResult result)
{
    if (result != HASA_OK)
        fail_msg("%d: %s", (int)result, realm->message);
}

HasaScene realm_room(Realm *realm, const char *text)
{
    HasaScene room = hasa_scene_open_memory(realm->world, "cellar", text, strlen(text));
    realm_ok(realm, room.number ? HASA_OK : HASA_BAD_FILE);
    return room;
}

HasaEntity realm_entity(const Realm *realm, const char *id)
{
    HasaEntity entity = hasa_scene_entity(realm->world, id);
    assert_true(hasa_alive(realm->world, entity));
    return entity;
}

HasaSave realm_save(Realm *realm)
{
    HasaSave save;
    realm_ok(realm, hasa_save_memory(realm->world, &save));
    return save;
}

void realm_transfer(Realm *from, Realm *to)
{
    HasaSave first = realm_save(from);
    uint64_t hash = hasa_world_hash(from->world);
    realm_ok(to, hasa_load_memory(to->world, "save.yaml", first.text, first.length));
    HasaSave second = realm_save(to);
    assert_string_equal(first.text, second.text);
    assert_true(hasa_world_hash(to->world) == hash);
    hasa_save_free(&first);
    hasa_save_free(&second);
}

static void record(const RealmLiving *living, const RealmSelf *self, const char *letters)
{
    Realm *realm = self->world->def.user;
    size_t length = strlen(realm->trace);
    snprintf(realm->trace + length, sizeof realm->trace - length, "%c%d ", letters[hasa_is_restoring(self->world)],
             living->hp);
}

bool realm_living_on_create(RealmLiving *living, const RealmSelf *self)
{
    record(living, self, "cC");
    if (living->hp == DROPS_A_ROCK && !hasa_is_restoring(self->world))
        realm_rock_new(self->world, NULL);
    return living->hp != REFUSES;
}

void realm_living_on_activate(RealmLiving *living, const RealmSelf *self)
{
    record(living, self, "aA");
}

void realm_living_on_destroy(RealmLiving *living, const RealmSelf *self)
{
    record(living, self, "xX");
}

void realm_living_on_act(RealmLiving *living, const RealmSelf *self)
{
    record(living, self, "tT");
}
