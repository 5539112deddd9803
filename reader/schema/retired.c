#include "schema/retired.h"

#include <string.h>

const char *hasa_retired_from(Name retired, const char *section)
{
    const char *dot = strchr(retired.text, '.');
    if (!dot)
        return retired.text;
    size_t length = (size_t)(dot - retired.text);
    return !section || (strncmp(retired.text, section, length) == 0 && section[length] == '\0') ? dot + 1 : NULL;
}

bool hasa_retires(Names retired, const char *section, const char *name)
{
    for (size_t i = 0; i < retired.count; i++) {
        const char *bare = hasa_retired_from(retired.items[i], section);
        if (bare && strcmp(bare, name) == 0)
            return true;
    }
    return false;
}
