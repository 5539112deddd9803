#ifndef HASA_TESTS_DATA_FUZZ_TARGET_H
#define HASA_TESTS_DATA_FUZZ_TARGET_H

#include <stdbool.h>
#include <stddef.h>

/* Gives the text to a world of lab.yaml, as a save and as a scene. A refusal must leave the world as it was, and what
 * is accepted must run, and come back from a save of its own. Gives whether either was accepted. */
bool fuzz_file(const char *text, size_t length);

#endif
