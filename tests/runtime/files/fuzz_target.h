/* What both fuzzers do with a file. */
#ifndef HASA_TESTS_FILES_FUZZ_TARGET_H
#define HASA_TESTS_FILES_FUZZ_TARGET_H

#include <stdbool.h>
#include <stddef.h>

/* Reads it as a save, a scene, a room, a mod and a value. Whatever refuses it must change nothing, and whatever takes
 * it must leave a world that plays on, saves and loads. Gives whether any took it as a file. */
bool fuzz_file(const char *text, size_t length);

#endif
