#include "fuzz_target.h"

#include "lab.h"

/* A short file can describe a world of gigabytes. */
enum { MOST_BYTES = 64 * 1024 * 1024 };

static bool try_reader(HasaResult (*read)(HasaWorld *, const char *, const char *, size_t), const char *text,
                       size_t length)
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

bool fuzz_file(const char *text, size_t length)
{
    bool loads = try_reader(hasa_load_memory, text, length);
    return try_reader(hasa_scene_spawn_memory, text, length) || loads;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    fuzz_file((const char *)bytes, length);
    return 0;
}
