#include "base/name_map.h"
#include "base/unicode.h"
#include "fixture.h"

static void arena_memory_is_zeroed_again_after_a_clear(void **state)
{
    Fixture *fixture = *state;
    static const char zeros[100000];
    static const size_t sizes[] = {1, 100, 3, sizeof zeros, 100, 101};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char *memory = ARENA_ARRAY(&fixture->arena, char, sizes[i]);
        assert_int_equal((uintptr_t)memory % sizeof(double), 0);
        assert_memory_equal(memory, zeros, sizes[i]);
        memset(memory, 1, sizes[i]);
        if (i % 2)
            hasa_arena_clear(&fixture->arena);
    }
}

static void ask_too_much(void *context)
{
    hasa_arena_allocate(context, SIZE_MAX / 4, 8);
}

static void a_size_that_overflows_is_out_of_memory(void **state)
{
    Fixture *fixture = *state;
    assert_false(hasa_arena_try(&fixture->arena, ask_too_much, &fixture->arena));
}

static void a_name_keeps_its_first_position(void **state)
{
    Arena *arena = &((Fixture *)*state)->arena;
    NameMap map = {0};
    assert_true(hasa_name_map_find(&map, "0") == NAME_NOT_FOUND);
    for (size_t i = 0; i < 2000; i++)
        assert_int_equal(hasa_name_map_add(arena, &map, hasa_arena_format(arena, "%zu", i % 1000), i), i % 1000);
    assert_int_equal(hasa_name_map_find(&map, "999"), 999);
    assert_true(hasa_name_map_find(&map, "1000") == NAME_NOT_FOUND);
}

static void only_valid_utf8_decodes(void **state)
{
    (void)state;
    for (uint32_t code = 0; code <= 0x110000; code++) {
        char bytes[UTF8_LONGEST];
        size_t size = hasa_utf8_encode(bytes, code);
        Character character = hasa_utf8_decode(bytes, size);
        assert_int_equal(character.stray, (code >= 0xD800 && code <= 0xDFFF) || code > 0x10FFFF);
        assert_true(character.stray || (character.code == code && character.size == size));
        assert_true(size == 1 || hasa_utf8_decode(bytes, size - 1).stray);
    }
    assert_true(hasa_utf8_decode("\xC0\x80", 2).stray);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        reader_test(arena_memory_is_zeroed_again_after_a_clear),
        reader_test(a_size_that_overflows_is_out_of_memory),
        reader_test(a_name_keeps_its_first_position),
        reader_test(only_valid_utf8_decodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
