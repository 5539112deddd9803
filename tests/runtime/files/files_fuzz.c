/* Scenes, saves and mods under libFuzzer. `ninja build/fuzz-saves` runs it. */
#include "fuzz_target.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    fuzz_file((const char *)bytes, length);
    return 0;
}
