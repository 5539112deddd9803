/* Reads the account that a game prints when it ends. */
#ifndef HASA_TESTS_EXAMPLES_ACCOUNT_H
#define HASA_TESTS_EXAMPLES_ACCOUNT_H

#include "support/test.h"

/* The number that starts the line with these words. */
static inline long counted(const char *account, const char *words)
{
    assert_contains(account, words);
    const char *line = strstr(account, words);
    assert_non_null(line);
    while (line > account && line[-1] != '\n')
        line--;
    return strtol(line, NULL, 10);
}

#endif
