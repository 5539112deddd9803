/* A world of v2/realm.yaml, which has every kind of value, and records its hooks and errors. */
#ifndef HASA_TESTS_FILES_REALM_H
#define HASA_TESTS_FILES_REALM_H

#include "base/compiler.h"
#include "hasa_yaml.h"
#include "realm.gen.h"
#include "support/allocator.h"
#include "support/test.h"

#define REALM_FOLDER "tests/runtime/files/v2/"

/* A Living with this many hit points refuses to be created, and one with the second makes a Rock when it is. */
enum { REFUSES = 13, DROPS_A_ROCK = 14 };

typedef struct Realm {
    HasaWorld *world;
    TestAllocator allocator;
    size_t budget;     /* of live bytes; 0 for no limit */
    HasaResult result; /* the latest that on_error got */
    char message[4096];
    size_t error_count;
    /* Living's hooks and turns, as "c10 a10 t10 x10 " with its hit points; capitals while restoring. */
    char trace[1024];
} Realm;

/* It must not move until it is closed, which checks that all memory has come back. */
void realm_open(Realm *realm);
void realm_close(Realm *realm);
/* A cmocka fixture. *state is an open Realm. */
int realm_setup(void **state);
int realm_teardown(void **state);
#define realm_test(test) cmocka_unit_test_setup_teardown(test, realm_setup, realm_teardown)

HasaResult realm_try_scene(Realm *realm, const char *text);
HasaResult realm_try_mod(Realm *realm, const char *text);
/* These fail the test after an error. */
void realm_ok(const Realm *realm, HasaResult result);
HasaScene realm_room(Realm *realm, const char *text);
HasaEntity realm_entity(const Realm *realm, const char *id);
HasaSave realm_save(Realm *realm);
/* Loads a save of one world into another, and checks that their hashes and saves are then equal. */
void realm_transfer(Realm *from, Realm *to);

/* Something of each kind, with the ids hero, a, b, camp and chief. */
extern const char realm_busy_scene[];
/* A room that refers to `hero` outside, with the ids guard, cook and exit. */
extern const char realm_cellar[];

#endif
