/* Finds the entries of data tables by name. */
#include "hasa_content.h"

#include <string.h>

uint16_t hasa_entry_named(const HasaWorld *world, uint16_t table, const char *name)
{
    const HasaDataInfo *info = &hasa_head(world)->schema->data[table];
    for (uint32_t low = 0, high = name ? info->count : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = strcmp(name, info->entries[info->by_name[middle]].name);
        if (order == 0)
            return info->by_name[middle];
        if (order > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return 0;
}
