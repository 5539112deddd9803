#include "yaml/diagnostics.h"

#include "base/unicode.h"

#include <string.h>

enum { LONGEST_NAME = 128, MOST_EDITS = 3 };

static bool same_letter(char a, char b)
{
    return ascii_lower(a) == ascii_lower(b);
}

/* Whether `edits` insertions, deletions, replacements or swaps of neighbours turn one into the other, whatever their
 * case. `surplus` is how much longer `a` is; it prunes most of the search. */
static bool within(const char *a, const char *b, ptrdiff_t surplus, ptrdiff_t edits) /* NOLINT(misc-no-recursion) */
{
    if (surplus > edits || -surplus > edits)
        return false;
    for (; *a && same_letter(*a, *b); a++)
        b++;
    if (!*a || !*b)
        return true;
    if (edits == 0)
        return false;
    bool swapped = same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
    return (swapped && within(a + 2, b + 2, surplus, edits - 1)) || within(a + 1, b + 1, surplus, edits - 1) ||
           within(a + 1, b, surplus - 1, edits - 1) || within(a, b + 1, surplus + 1, edits - 1);
}

/* The name's length, or LONGEST_NAME + 1. */
static size_t bounded_length(const char *name)
{
    const char *end = memchr(name, '\0', LONGEST_NAME + 1);
    return end ? (size_t)(end - name) : LONGEST_NAME + 1;
}

void hasa_suggest(Suggestion *suggestion, const char *candidate)
{
    size_t typed = bounded_length(suggestion->typed);
    size_t length = bounded_length(candidate);
    if (typed > LONGEST_NAME || length > LONGEST_NAME)
        return;
    size_t too_far = (typed > length ? typed : length) / 3 + 1;
    if (too_far > MOST_EDITS)
        too_far = MOST_EDITS + 1;
    else if (typed == 2 && length == 2 && same_letter(candidate[0], suggestion->typed[1]) &&
             same_letter(candidate[1], suggestion->typed[0]))
        too_far = 2;
    if (suggestion->best && suggestion->distance < too_far)
        too_far = suggestion->distance;
    while (too_far > 0 &&
           within(suggestion->typed, candidate, (ptrdiff_t)typed - (ptrdiff_t)length, (ptrdiff_t)too_far - 1)) {
        if (strcmp(suggestion->typed, candidate) == 0)
            return;
        suggestion->best = candidate;
        suggestion->distance = --too_far;
    }
}

const char *hasa_did_you_mean(Arena *arena, const Suggestion *suggestion)
{
    return suggestion->best ? hasa_arena_format(arena, "; did you mean '%s'?", suggestion->best) : "";
}
