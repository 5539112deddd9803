/* Which entities stay through a restore, and so keep their local fields and what their hooks have acquired. */
#ifndef HASA_STAYING_H
#define HASA_STAYING_H

#include "core/world.h"

/* Each index below `count` has `stride` bytes of marks: a bit for staying, and then one for each part that is active on
 * both sides. All zero says that none stays. */
typedef struct HasaStaying {
    unsigned char *marks;
    size_t count;
    size_t stride;
} HasaStaying;

/* The marks last until the world's next restore or compaction. False if there is no memory. */
bool hasa_find_staying(HasaWorld *world, const HasaWorld *from, HasaStaying *staying);

static inline bool hasa_staying_bit(const HasaStaying *staying, uint32_t index, size_t bit)
{
    return index < staying->count && staying->marks[index * staying->stride + bit / 8] >> bit % 8 & 1;
}

static inline bool hasa_is_staying(const HasaStaying *staying, uint32_t index)
{
    return hasa_staying_bit(staying, index, 0);
}

static inline bool hasa_stays_active(const HasaStaying *staying, uint32_t index, size_t part)
{
    return hasa_staying_bit(staying, index, part + 1);
}

#endif
