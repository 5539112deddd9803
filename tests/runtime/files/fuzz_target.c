#include "fuzz_target.h"

#include "hasa_wire.h"
#include "lab.h"
#include "realm.h"

/* A short file can describe a world of gigabytes. */
enum { MOST_BYTES = 64 * 1024 * 1024 };

typedef HasaResult ReadFn(HasaWorld *world, const char *name, const char *text, size_t length);

static bool try_in_lab(ReadFn *read, const char *text, size_t length)
{
    Lab lab;
    lab_open(&lab);
    lab_unit_new(lab.world, NULL);
    uint64_t hash = hasa_world_hash(lab.world);
    lab.budget = MOST_BYTES;
    HasaResult result = read(lab.world, "fuzz.yaml", text, length);
    lab.budget = 0;
    assert_true((result == HASA_OK) == (lab.error_count == 0));
    if (result == HASA_OK) {
        lab_moving_move_all(lab.world);
        lab_tank_new(lab.world, NULL);
        HasaSave save;
        if (hasa_save_memory(lab.world, &save) == HASA_OK)
            lab_transfer(&lab, &lab);
        else
            assert_int_equal(lab.result, HASA_LIMIT);
        hasa_save_free(&save);
    } else if (result != HASA_REFUSED || read != hasa_load_memory) {
        assert_true(hasa_world_hash(lab.world) == hash);
    }
    lab_close(&lab);
    return result == HASA_OK;
}

static HasaResult open_room(HasaWorld *world, const char *name, const char *text, size_t length)
{
    HasaScene room = hasa_scene_open_memory(world, name, text, length);
    HasaSave save;
    if (!room.number)
        return HASA_BAD_FILE;
    if (hasa_scene_save(world, room, &save) != HASA_OK)
        return HASA_LIMIT;
    bool reopens = hasa_scene_open_memory(world, name, save.text, save.length).number;
    hasa_save_free(&save);
    return reopens ? hasa_scene_close(world, room) : HASA_REFUSED;
}

/* The first line is the path. */
static HasaResult set_field(HasaWorld *world, const char *name, const char *text, size_t length)
{
    char path[256] = "";
    (void)name;
    memcpy(path, text, length < sizeof path ? length : sizeof path - 1);
    char *value = strchr(path, '\n');
    if (value)
        *value++ = '\0';
    return hasa_set_field(world, hasa_scene_entity(world, length % 2 ? "hero" : "b"), path, value);
}

static bool try_in_realm(ReadFn *read, const char *text, size_t length)
{
    Realm realm;
    realm_open(&realm);
    realm_ok(&realm,
             realm_try_scene(&realm, read == set_field ? realm_busy_scene : "entities: [{type: Hero, id: hero}]"));
    uint64_t hash = hasa_world_hash(realm.world), fingerprint = hasa_world_fingerprint(realm.world);
    realm.budget = MOST_BYTES;
    HasaResult result = read(realm.world, "fuzz.yaml", text, length);
    realm.budget = 0;
    assert_true((result == HASA_OK) == (realm.error_count == 0));
    assert_true(result != HASA_REFUSED || realm.result != HASA_BAD_FILE); /* a room's save that does not open */
    if (result == HASA_OK) {
        realm_acting_act_all(realm.world);
        for (HasaEntry type = hasa_reflect_type(realm.world, 0); type.name;
             type = hasa_reflect_type(realm.world, type.id))
            realm_new(realm.world, type.id, NULL);
        realm_transfer(&realm, &realm);
    } else if (realm.result == HASA_BAD_FILE || realm.result == HASA_BAD_ARGUMENT) {
        assert_true(hasa_world_hash(realm.world) == hash && hasa_world_fingerprint(realm.world) == fingerprint);
    }
    realm_close(&realm);
    return result == HASA_OK;
}

bool fuzz_file(const char *text, size_t length)
{
    size_t taken =
        (size_t)try_in_lab(hasa_load_memory, text, length) + try_in_lab(hasa_scene_spawn_memory, text, length);
    ReadFn *const readers[] = {hasa_load_memory, open_room, hasa_mod_load_memory};
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        taken += try_in_realm(readers[i], text, length);
    if (length && length < 128)
        try_in_realm(set_field, text, length);
    return taken > 0;
}
