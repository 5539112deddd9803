/* A quick, seeded round of the fuzz target that needs no libFuzzer: it swaps the words of the seeds about. */
#include "fuzz_target.h"
#include "random.h"
#include "support/files.h"
#include "support/test.h"

#include <ctype.h>
#include <stdio.h>

enum { ROUNDS = 250, MOST_BYTES = 16384 };

typedef struct Word {
    size_t start, length;
} Word;

/* A run of letters and digits, or one other byte. */
static Word pick_word(const char *text, uint64_t *seed)
{
    Word word = {random_below(seed, strlen(text)), 1};
    if (!isalnum((unsigned char)text[word.start]))
        return word;
    while (word.start > 0 && isalnum((unsigned char)text[word.start - 1]))
        word.start--;
    while (isalnum((unsigned char)text[word.start + word.length]))
        word.length++;
    return word;
}

/* Mostly a word takes the place of one that starts alike, which keeps more files valid. */
static void mutate(char *text, const char *donor, uint64_t *seed)
{
    Word old = pick_word(text, seed), new = pick_word(donor, seed);
    for (int tries = 0; tries < 8 && (donor[new.start] & 0xF0) != (text[old.start] & 0xF0); tries++)
        new = pick_word(donor, seed);
    char *rest = text + old.start + old.length;
    memmove(text + old.start + new.length, rest, strlen(rest) + 1);
    memcpy(text + old.start, donor + new.start, new.length);
}

static void fuzz_seed(const char *path)
{
    size_t length, accepted = 0;
    char *original = test_read_file(path, &length);
    assert_true(length < MOST_BYTES / 2 && fuzz_file(original, length));
    uint64_t seed = 1;
    for (size_t round = 0; round < ROUNDS; round++) {
        char text[MOST_BYTES];
        memcpy(text, original, length + 1);
        for (size_t count = 1 + round % 2; count--;)
            mutate(text, original, &seed);
        accepted += fuzz_file(text, strlen(text));
    }
    assert_true(accepted > ROUNDS / 20 && accepted < ROUNDS * 3 / 4);
    free(original);
}

static void a_changed_file_is_refused_or_works(void **state)
{
    static const char *const seeds[] = {"scene", "save", "realm_save", "room_save", "mod"};
    (void)state;
    for (size_t i = 0; i < sizeof seeds / sizeof seeds[0]; i++) {
        char path[64];
        snprintf(path, sizeof path, "tests/runtime/files/seeds/%s.yaml", seeds[i]);
        fuzz_seed(path);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_changed_file_is_refused_or_works)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
