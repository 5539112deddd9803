/* Whatever C code puts in a field comes back from a save. */
#define _POSIX_C_SOURCE 200809L

#include "lab.h"

#include "base/unicode.h"
#include "random.h"
#include "support/command.h"
#include "support/files.h"

#include <fenv.h>
#include <locale.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

/* A Sample in one world, and the world that it is loaded into. */
typedef struct Trip {
    Lab from, to;
    HasaEntity sample;
    LabNumbers *numbers;
    LabNames *names;
} Trip;

static void start_trip(Trip *trip)
{
    lab_open(&trip->from);
    lab_open(&trip->to);
    trip->sample = lab_sample_new(trip->from.world, NULL);
    trip->numbers = lab_numbers_get(trip->from.world, trip->sample);
    trip->names = lab_names_get(trip->from.world, trip->sample);
}

/* Afterwards `numbers` and `names` are the loaded ones. */
static void travel(Trip *trip)
{
    lab_transfer(&trip->from, &trip->to);
    trip->numbers = lab_numbers_get(trip->to.world, trip->sample);
    trip->names = lab_names_get(trip->to.world, trip->sample);
}

static void end_trip(Trip *trip)
{
    lab_close(&trip->from);
    lab_close(&trip->to);
}

static void check_reals(size_t count)
{
    static const uint32_t odd_floats[] = {0,          0x80000000, 0x7F800000, 0xFF800000, 0x7FC00000, 0xFFC00000,
                                          0x7F800001, 0xFFBFFFFF, 1,          0x7F7FFFFF, 0x4B800000, 0x4B800001};
    static const uint64_t odd_doubles[] = {0,
                                           0x8000000000000000,
                                           0x7FF0000000000000,
                                           0xFFF0000000000000,
                                           0x7FF8000000000000,
                                           0xFFF8000000000000,
                                           0x7FF0000000000001,
                                           0xFFF7FFFFFFFFFFFF,
                                           1,
                                           0x7FEFFFFFFFFFFFFF,
                                           0x4340000000000001,
                                           0x43F0000000000000};
    float *floats = malloc(count * sizeof *floats);
    double *doubles = malloc(count * sizeof *doubles);
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        uint64_t wide = i < COUNT_OF(odd_doubles) ? odd_doubles[i] : next_random(&seed);
        uint32_t narrow = i < COUNT_OF(odd_floats) ? odd_floats[i] : (uint32_t)next_random(&seed);
        memcpy(&floats[i], &narrow, sizeof narrow);
        memcpy(&doubles[i], &wide, sizeof wide);
        if (i > count / 2) { /* whole numbers of every size */
            doubles[i] = (double)(wide >> random_below(&seed, 16));
            floats[i] = (float)(wide >> random_below(&seed, 64));
        }
    }
    Trip trip;
    start_trip(&trip);
    trip.numbers->singles.items = floats;
    trip.numbers->wides.items = doubles;
    trip.numbers->singles.count = trip.numbers->wides.count = count;
    travel(&trip);
    assert_true(trip.numbers->singles.count == count && trip.numbers->singles.items != floats);
    assert_memory_equal(trip.numbers->singles.items, floats, count * sizeof *floats);
    assert_memory_equal(trip.numbers->wides.items, doubles, count * sizeof *doubles);
    end_trip(&trip);
    free(floats);
    free(doubles);
}

static void reals_come_back_bit_for_bit(void **state)
{
    (void)state;
    check_reals(40000);
}

/* A program that is linked with -ffast-math flushes denormals to zero. */
static void no_floating_point_mode_changes_anything(void **state)
{
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    fenv_t ordinary;
    (void)state;
    assert_int_equal(fegetenv(&ordinary), 0);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        assert_int_equal(fesetround(modes[i]), 0);
#ifdef __SSE__
        enum { FLUSH_AND_READ_AS_ZERO = 0x8040 };
        _mm_setcsr(_mm_getcsr() | FLUSH_AND_READ_AS_ZERO);
#endif
        check_reals(2000);
    }
    fesetenv(&ordinary);
}

static void a_real_that_is_whole_loads_exactly_as_an_integer(void **state)
{
    Lab *lab = *state;
    assert_int_equal(lab_try_load(lab, "save: 2\n"
                                       "entities: [{type: Sample, id: s, parts: {numbers: {set: {\n"
                                       "    i32: 123456790f, i64: -1.2345678901234568e+18, u64: 1e+19, i8: -0}}}}]\n"
                                       "checksum: none"),
                     HASA_OK);
    const LabNumbers *numbers = lab_numbers_get(lab->world, lab_entity(lab, "s"));
    assert_true(numbers->i32 == 123456792 && numbers->i64 == INT64_C(-1234567890123456768));
    assert_true(numbers->u64 == UINT64_C(10000000000000000000) && numbers->i8 == 0);
}

static void a_decimal_comma_locale_changes_nothing(void **state)
{
    test_run_ok("localedef -i de_DE -f ISO-8859-1 '%s/comma'", (const char *)*state);
    setenv("LOCPATH", *state, 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
    check_reals(2000);
    assert_non_null(setlocale(LC_NUMERIC, "C"));
}

static void integers_come_back_at_both_ends(void **state)
{
    (void)state;
    const LabNumbers ends[] = {
        {false, INT32_MIN, INT8_MIN, INT16_MIN, INT32_MIN, INT64_MIN, .u64 = (UINT64_C(1) << 53) + 1},
        {true, INT32_MAX, INT8_MAX, INT16_MAX, INT32_MAX, INT64_MAX, UINT8_MAX, UINT16_MAX, UINT32_MAX,
         .u64 = UINT64_MAX},
    };
    for (const LabNumbers *end = ends; end < ends + COUNT_OF(ends); end++) {
        Trip trip;
        start_trip(&trip);
        *trip.numbers = *end;
        travel(&trip);
        const LabNumbers *got = trip.numbers;
        assert_true(got->yes == end->yes && got->whole == end->whole && got->i8 == end->i8 && got->i16 == end->i16);
        assert_true(got->i32 == end->i32 && got->i64 == end->i64 && got->u8 == end->u8 && got->u16 == end->u16);
        assert_true(got->u32 == end->u32 && got->u64 == end->u64);
        end_trip(&trip);
    }
}

static void check_strings(const char *const *strings, size_t count)
{
    Trip trip;
    start_trip(&trip);
    trip.names->text = NULL;
    trip.names->texts.items = strings;
    trip.names->texts.count = count;
    travel(&trip);
    assert_null(trip.names->text);
    assert_int_equal(trip.names->texts.count, count);
    for (size_t i = 0; i < count; i++) {
        const char *got = trip.names->texts.items[i];
        assert_true(strings[i] ? got && strcmp(got, strings[i]) == 0 : !got);
    }
    end_trip(&trip);
}

static void strings_that_look_like_yaml_stay_text(void **state)
{
    (void)state;
    const char *const strings[] = {"",
                                   NULL,
                                   "null",
                                   "~",
                                   "none",
                                   " a ",
                                   "a\n  b\r\n",
                                   "\t",
                                   "\"\\",
                                   "# c",
                                   "{x: 1}",
                                   "*a",
                                   "!t",
                                   "\\u0041",
                                   "\\ud83d\\ude00",
                                   "\nchecksum: none",
                                   "\xEF\xBB\xBF",
                                   "\xFF\xFE",
                                   "\xC3",
                                   "a\x80z",
                                   "---",
                                   "%",
                                   "'",
                                   "\xED\xA0\x80",
                                   "\xC0\xAF",
                                   "\xF4\x90\x80\x80"};
    check_strings(strings, COUNT_OF(strings));
}

static void every_byte_and_character_comes_back(void **state)
{
    (void)state;
    enum { BYTES = 256, LAST = 0x10FFFF };
    char singles[BYTES][2] = {{0}}, *all = calloc(UTF8_LONGEST, LAST);
    const char *strings[BYTES] = {all};
    for (size_t byte = 1; byte < BYTES; byte++) {
        singles[byte][0] = (char)byte;
        strings[byte] = singles[byte];
    }
    size_t length = 0;
    for (uint32_t code = 1; code <= LAST; code += code < 0x20000 || code >= LAST - 64 ? 1 : 31)
        length += code >= 0xD800 && code < 0xE000 ? 0 : hasa_utf8_encode(all + length, code);
    check_strings(strings, BYTES);
    free(all);
}

static void numbers_that_have_no_name_come_back(void **state)
{
    (void)state;
    Trip trip;
    start_trip(&trip);
    *trip.names = (LabNames){.team = INT32_MIN,
                             .teams = {LAB_TEAM_NONE, 0, LAB_TEAM_BLUE},
                             .layers = LAB_LAYERS_SHIP | 0x80000010,
                             .next_state = 60000,
                             .cures = LAB_CONDITION_BURNING,
                             .weak_part = LAB_PART_LEGS,
                             .spawns = UINT16_MAX};
    lab_globals(trip.from.world)->mood = LAB_STATE_SPLIT;
    travel(&trip);
    const LabNames *names = trip.names;
    assert_true(names->team == INT32_MIN && names->teams[0] == -1 && names->teams[1] == 0 && names->teams[2] == 7);
    assert_true(names->layers == 0x80000012 && names->next_state == 60000 && names->spawns == UINT16_MAX);
    assert_int_equal(names->cures, LAB_CONDITION_BURNING);
    assert_true(names->weak_part == LAB_PART_LEGS && lab_globals(trip.to.world)->mood == LAB_STATE_SPLIT);
    end_trip(&trip);
}

static void values_beyond_min_and_max_come_back(void **state)
{
    Lab *lab = *state;
    HasaEntity unit = lab_unit_new(lab->world, NULL);
    lab_living_get(lab->world, unit)->hp = -500;
    lab_transfer(lab, lab);
    assert_int_equal(lab_living_get(lab->world, unit)->hp, -500);
}

static void stale_handles_stay_stale(void **state)
{
    Lab *lab = *state;
    HasaWorld *world = lab->world;
    HasaEntity old = lab_unit_new(world, NULL), gone = lab_marker_new(world, NULL);
    hasa_destroy(world, old);
    hasa_destroy(world, gone);
    const HasaEntity squad[] = {old, lab_unit_new(world, NULL), gone, {0}, {UINT64_MAX}, {UINT64_C(1) << 28}};
    lab_globals(world)->squad.items = squad;
    lab_globals(world)->squad.count = COUNT_OF(squad);
    lab_transfer(lab, lab);
    assert_memory_equal(lab_globals(world)->squad.items, squad, sizeof squad);
    lab_marker_new(world, NULL);
    for (size_t i = 0; i < COUNT_OF(squad); i++)
        assert_int_equal(hasa_alive(world, squad[i]), i == 1);
}

static void what_can_be_saved_can_be_loaded_at_any_depth(void **state)
{
    Lab *lab = *state;
    LabTree chain[32] = {{{NULL, 0}}};
    size_t depth = 0;
    HasaSave save;
    for (; depth + 1 < COUNT_OF(chain); depth++) {
        lab_globals(lab->world)->tree = chain[depth];
        if (hasa_save_memory(lab->world, &save) != HASA_OK)
            break;
        hasa_save_free(&save);
        lab_transfer(lab, lab);
        chain[depth + 1].branches.items = &chain[depth];
        chain[depth + 1].branches.count = 1;
    }
    assert_int_equal(depth, 30);
    assert_int_equal(lab->result, HASA_LIMIT);
}

static void a_broken_list_is_refused_by_name(void **state)
{
    Lab *lab = *state;
    LabTree *tree = &lab_globals(lab->world)->tree;
    HasaSave save;
    tree->branches.count = 1;
    assert_int_equal(hasa_save_memory(lab->world, &save), HASA_BAD_ARGUMENT);
    tree->branches.items = tree;
    assert_int_equal(hasa_save_memory(lab->world, &save), HASA_LIMIT);
    assert_contains(lab->message, "field 'branches' of Tree, in the globals, is nested too deep");
    assert_true(!save.text && lab->error_count == 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reals_come_back_bit_for_bit),
        test_in_folder(a_decimal_comma_locale_changes_nothing),
        cmocka_unit_test(integers_come_back_at_both_ends),
        cmocka_unit_test(strings_that_look_like_yaml_stay_text),
        cmocka_unit_test(every_byte_and_character_comes_back),
        cmocka_unit_test(numbers_that_have_no_name_come_back),
        cmocka_unit_test(no_floating_point_mode_changes_anything),
        lab_test(a_real_that_is_whole_loads_exactly_as_an_integer),
        lab_test(values_beyond_min_and_max_come_back),
        lab_test(stale_handles_stay_stale),
        lab_test(what_can_be_saved_can_be_loaded_at_any_depth),
        lab_test(a_broken_list_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
