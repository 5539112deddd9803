/* The bytes of a packed snapshot. One piece of code both packs and unpacks, so the two cannot disagree.
 *
 * Everything is sent as columns of up to 1,024 numbers, such as one field of that many entities. Each number is the
 * difference from what the receiver would expect: the base's value, or the compiled default. A column of zeros is only
 * counted. Any other gives that count, which of its numbers are not 0, their least, and each one's excess in as few
 * bits as the largest needs. */
#ifndef HASA_CODER_H
#define HASA_CODER_H

#include "core/world.h"
#include "values/hash_values.h"

enum { HASA_COLUMN_LENGTH = 1024 };

/* So that a few bytes cannot ask for much memory or time, both sides add up the weight of what the base lacks, which is
 * about its size in memory. A pack may weigh this much, and so much more for each of its bytes. The sender pads one
 * that would be too small for its weight. */
enum { HASA_FREE_WEIGHT = 256 * 1024, HASA_WEIGHT_PER_BYTE = 64 };

typedef struct HasaCoder {
    bool is_unpacking;
    HasaResult result; /* the first failure, after which every call does nothing */
    char problem[HASA_MESSAGE_SIZE];
    const HasaWorldDef *def;
    const HasaSchema *schema; /* with the mods' names */
    uint64_t weight, most_weight;
    uint64_t zero_columns; /* that have gone by, or when unpacking are yet to */

    /* Packing. Once `size` has passed `capacity` the bytes are only counted. */
    unsigned char *bytes;
    size_t size, allocated, capacity;
    size_t likely_size;

    /* Unpacking */
    const unsigned char *next, *end;
    bool knows_zero_columns;

    struct HasaCoderMemory *memory;
    uint64_t column[HASA_COLUMN_LENGTH];
    uint64_t places[HASA_COLUMN_LENGTH]; /* these two are hasa_code_column's own */
    uint64_t nonzero[HASA_COLUMN_LENGTH + 1];
} HasaCoder;

/* NULL if there is no memory. */
HasaCoder *hasa_coder_new(const HasaWorldDef *def, const HasaSchema *schema);
void hasa_coder_free(HasaCoder *coder);

static inline bool hasa_coding(const HasaCoder *coder)
{
    return coder->result == HASA_OK;
}

void hasa_coder_fail(HasaCoder *coder, HasaResult result, const char *format, ...) HASA_PRINTF(3, 4);
void hasa_coder_fail_damaged(HasaCoder *coder);
void hasa_coder_fail_memory(HasaCoder *coder);
/* Adds the weight of `count` things, and gives hasa_coding. */
bool hasa_add_weight(HasaCoder *coder, uint64_t count, uint64_t each);
/* Memory that lasts as long as the coder, and is not zeroed; or NULL, after a failure. */
void *hasa_coder_allocate(HasaCoder *coder, size_t size, size_t align);

/* Of numbers that are taken as signed. Start one as {INT64_MAX, INT64_MIN}. */
typedef struct HasaRange {
    int64_t least, most;
} HasaRange;

HASA_ALWAYS_INLINE void hasa_widen_range(HasaRange *range, uint64_t number)
{
    range->least = (int64_t)number < range->least ? (int64_t)number : range->least;
    range->most = (int64_t)number > range->most ? (int64_t)number : range->most;
}

/* Writes, or reads, the first `count` numbers of coder->column. False says that all are 0, or that it has failed; when
 * unpacking, the column is not filled then. */
bool hasa_code_column(HasaCoder *coder, size_t count);
/* The same, but it always fills the column. */
bool hasa_code_whole_column(HasaCoder *coder, size_t count);
/* The same, for a sender that has the column's range. */
bool hasa_write_column(HasaCoder *coder, size_t count, HasaRange range);
/* For a column that the sender knows to be all 0. */
static inline void hasa_skip_column(HasaCoder *coder)
{
    coder->zero_columns++;
}
/* A column of one number. Unpacking ignores `value`. Gives the number. */
uint64_t hasa_code_number(HasaCoder *coder, uint64_t value, uint64_t expected);
/* Raw bytes, which must follow the start, the end or a column that is not all 0. Gives where they lie, or NULL. */
const void *hasa_code_bytes(HasaCoder *coder, const void *bytes, size_t size);
/* Follows the last column. */
void hasa_end_columns(HasaCoder *coder);

static inline void hasa_store_little_endian(unsigned char *bytes, uint64_t value)
{
    if (hasa_is_little_endian())
        memcpy(bytes, &value, sizeof value);
    for (size_t i = 0; !hasa_is_little_endian() && i < sizeof value; i++)
        bytes[i] = (unsigned char)(value >> 8 * i);
}

#endif
