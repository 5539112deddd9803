/* A world of lab.yaml that records its hooks and errors. */
#ifndef HASA_TESTS_DATA_LAB_H
#define HASA_TESTS_DATA_LAB_H

#include "base/compiler.h"
#include "hasa_yaml.h"
#include "lab.gen.h"
#include "support/allocator.h"
#include "support/test.h"

/* A Living with this many hit points refuses to be created. */
enum { REFUSING_HP = 13 };

typedef struct Lab {
    HasaWorld *world;
    TestAllocator allocator;
    size_t budget;     /* of live bytes; 0 for no limit */
    HasaResult result; /* the latest that on_error got */
    char message[4096];
    size_t error_count;
    char trace[1024]; /* Living's hooks, as "c20 a20 d20 x20 " with its hit points; capitals while restoring */
    void (*on_create)(LabLiving *living, const LabSelf *self);
    void (*on_move)(const LabSelf *self);
} Lab;

/* It must not move until it is closed, which checks that all memory has come back. */
void lab_open(Lab *lab);
void lab_close(Lab *lab);
/* A cmocka fixture. *state is an open Lab. */
int lab_setup(void **state);
int lab_teardown(void **state);
#define lab_test(test) cmocka_unit_test_setup_teardown(test, lab_setup, lab_teardown)

HasaResult lab_try_scene(Lab *lab, const char *text);
HasaResult lab_try_load(Lab *lab, const char *text);
/* These fail the test after an error. */
void lab_scene(Lab *lab, const char *text);
HasaSave lab_save(Lab *lab);
HasaEntity lab_entity(const Lab *lab, const char *id);
/* Loads a save of one world into another, and checks that their hashes and saves are then equal. */
void lab_transfer(Lab *from, Lab *to);

/* A scene with something of each kind, in which the ids a, b, tank and gun are given. */
extern const char lab_busy_scene[];

#endif
