#include "wire/coder.h"

#include <stdarg.h>

/* Bits are read and written through whole words, which may reach this far past their last byte. */
enum { WORD_OVERHANG = 8, FIRST_CODER_BLOCK = 4096, SAMPLES_FOR_ZEROS = 16 };

/* Its bytes follow it. */
typedef struct HasaCoderMemory {
    struct HasaCoderMemory *previous;
    size_t size, used;
} HasaCoderMemory;

HasaCoder *hasa_coder_new(const HasaWorldDef *def, const HasaSchema *schema)
{
    HasaCoder *coder = def->allocate(def->user, sizeof *coder, sizeof(uint64_t));
    if (coder) {
        memset(coder, 0, offsetof(HasaCoder, column));
        coder->def = def;
        coder->schema = schema;
        coder->most_weight = UINT64_MAX;
    }
    return coder;
}

void hasa_coder_free(HasaCoder *coder)
{
    const HasaWorldDef *def = coder->def;
    for (HasaCoderMemory *block = coder->memory, *previous; block; block = previous) {
        previous = block->previous;
        def->release(def->user, block, block->size);
    }
    if (coder->bytes)
        def->release(def->user, coder->bytes, coder->allocated);
    def->release(def->user, coder, sizeof *coder);
}

void hasa_coder_fail(HasaCoder *coder, HasaResult result, const char *format, ...)
{
    if (!hasa_coding(coder))
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(coder->problem, sizeof coder->problem, format, arguments);
    va_end(arguments);
    coder->result = result;
}

void hasa_coder_fail_damaged(HasaCoder *coder)
{
    hasa_coder_fail(coder, HASA_BAD_ARGUMENT, "the bytes are not a packed snapshot");
}

void hasa_coder_fail_memory(HasaCoder *coder)
{
    hasa_coder_fail(coder, HASA_NO_MEMORY, "there is no memory for it");
}

bool hasa_add_weight(HasaCoder *coder, uint64_t count, uint64_t each)
{
    if (each && count > (coder->most_weight - coder->weight) / each)
        hasa_coder_fail(coder, HASA_BAD_ARGUMENT, "the bytes describe a larger world than so few of them can");
    else
        coder->weight += count * each;
    return hasa_coding(coder);
}

void *hasa_coder_allocate(HasaCoder *coder, size_t size, size_t align)
{
    HasaCoderMemory *block = coder->memory;
    if (size > SIZE_MAX / 4)
        hasa_coder_fail_memory(coder);
    if (!hasa_coding(coder))
        return NULL;
    if (!block || size + align > block->size - block->used) {
        size_t block_size = sizeof *block + size + align + (block ? block->used / 2 : 0) + FIRST_CODER_BLOCK;
        block = coder->def->allocate(coder->def->user, block_size, sizeof(uint64_t));
        if (!block) {
            hasa_coder_fail_memory(coder);
            return NULL;
        }
        *block = (HasaCoderMemory){coder->memory, block_size, sizeof *block};
        coder->memory = block;
    }
    unsigned char *memory = hasa_align_pointer((unsigned char *)block + block->used, align);
    block->used = (size_t)(memory - (unsigned char *)block) + size;
    return memory;
}

/* Bytes */

/* Where the next `size` bytes go, or NULL if they are only counted. */
static unsigned char *extend_output(HasaCoder *coder, size_t size)
{
    size_t start = coder->size;
    coder->size += size;
    if (coder->size > coder->capacity || !hasa_coding(coder))
        return NULL;
    if (coder->size + WORD_OVERHANG > coder->allocated) {
        size_t wanted = coder->size < SIZE_MAX / 8 ? 4 * coder->size + FIRST_CODER_BLOCK : coder->size;
        wanted = wanted > coder->likely_size ? wanted : coder->likely_size;
        size_t allocated = (wanted < coder->capacity ? wanted : coder->capacity) + WORD_OVERHANG;
        unsigned char *bytes = coder->def->allocate(coder->def->user, allocated, sizeof(uint64_t));
        if (!bytes) {
            hasa_coder_fail_memory(coder);
            return NULL;
        }
        if (coder->bytes) {
            memcpy(bytes, coder->bytes, start);
            coder->def->release(coder->def->user, coder->bytes, coder->allocated);
        }
        coder->bytes = bytes;
        coder->allocated = allocated;
    }
    return coder->bytes + start;
}

static const unsigned char *read_bytes(HasaCoder *coder, size_t size)
{
    if (size > (size_t)(coder->end - coder->next))
        hasa_coder_fail_damaged(coder);
    if (!hasa_coding(coder))
        return NULL;
    coder->next += size;
    return coder->next - size;
}

const void *hasa_code_bytes(HasaCoder *coder, const void *bytes, size_t size)
{
    if (!coder->is_unpacking) {
        unsigned char *out = extend_output(coder, size);
        return out ? memcpy(out, bytes, size) : NULL;
    }
    return read_bytes(coder, size);
}

/* Seven bits to a byte, the lowest first. */
static void write_varint(HasaCoder *coder, uint64_t value)
{
    unsigned char bytes[10];
    size_t size = 0;
    for (; value >= 0x80; value >>= 7)
        bytes[size++] = (unsigned char)(value | 0x80);
    bytes[size++] = (unsigned char)value;
    hasa_code_bytes(coder, bytes, size);
}

static uint64_t read_varint(HasaCoder *coder)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && coder->next != coder->end; shift += 7) {
        value |= (uint64_t)(*coder->next & 0x7f) << shift;
        if (*coder->next++ < 0x80)
            return value;
    }
    hasa_coder_fail_damaged(coder);
    return 0;
}

/* Bits */

/* Widths are rounded up so that a group of 8, 4, 2 or 1 numbers is one word of whole bytes. */
static unsigned width_for(uint64_t largest)
{
    unsigned width = largest ? hasa_highest_bit(largest) + 1 : 0;
    unsigned unit = width <= 8 ? 1 : width <= 16 ? 2 : width <= 32 ? 4 : 8;
    return (width + unit - 1) / unit * unit;
}

static uint64_t mask_of_width(unsigned width)
{
    return width < 64 ? (UINT64_C(1) << width) - 1 : UINT64_MAX;
}

HASA_ALWAYS_INLINE void write_groups(unsigned char *out, const uint64_t *values, size_t count, uint64_t least,
                                     unsigned width, size_t group)
{
    uint64_t base = mask_of_width(width) + 1, excess = 0;
    for (size_t i = 0; i < group; i++)
        excess = excess * base + least;
    size_t step = group * width / 8;
    const uint64_t *end = values + count / group * group;
    HASA_UNROLLED
    for (; values < end; values += group, out += step) {
        uint64_t word = 0;
        HASA_WHOLLY_UNROLLED
        for (size_t i = group; i--;)
            word = word * base + values[i];
        hasa_store_little_endian(out, word - excess);
    }
    uint64_t rest = 0;
    for (size_t i = count % group; i--;)
        rest = rest * base + values[i] - least;
    hasa_store_little_endian(out, rest);
}

static void write_bits(HasaCoder *coder, const uint64_t *values, size_t count, uint64_t least, unsigned width)
{
    unsigned char *out = width ? extend_output(coder, (count * width + 7) / 8) : NULL;
    if (!out)
        return;
    if (width <= 8)
        write_groups(out, values, count, least, width, 8);
    else if (width <= 16)
        write_groups(out, values, count, least, width, 4);
    else if (width <= 32)
        write_groups(out, values, count, least, width, 2);
    else
        write_groups(out, values, count, least, width, 1);
}

/* Reads the whole groups that can be loaded within `readable` bytes, and gives how many numbers that was. */
HASA_ALWAYS_INLINE size_t read_groups(const unsigned char *in, size_t readable, uint64_t *values, size_t count,
                                      uint64_t least, unsigned width, size_t group)
{
    uint64_t mask = mask_of_width(width);
    size_t step = group * width / 8, groups = count / group;
    if (groups * step + WORD_OVERHANG > readable)
        groups = step && readable > WORD_OVERHANG ? (readable - WORD_OVERHANG) / step : 0;
    HASA_UNROLLED
    for (const uint64_t *end = values + groups * group; values < end; values += group, in += step) {
        uint64_t word = hasa_load_little_endian(in);
        HASA_WHOLLY_UNROLLED
        for (size_t i = 0; i < group; i++, word >>= width % 64)
            values[i] = least + (word & mask);
    }
    return groups * group;
}

static void read_bits(HasaCoder *coder, uint64_t *values, size_t count, uint64_t least, unsigned width)
{
    size_t size = (count * width + 7) / 8;
    const unsigned char *in = read_bytes(coder, size);
    if (!in)
        return;
    size_t readable = (size_t)(coder->end - in);
    size_t done = width == 0    ? read_groups(in, SIZE_MAX, values, readable >= WORD_OVERHANG ? count : 0, least, 0, 8)
                  : width <= 8  ? read_groups(in, readable, values, count, least, width, 8)
                  : width <= 16 ? read_groups(in, readable, values, count, least, width, 4)
                  : width <= 32 ? read_groups(in, readable, values, count, least, width, 2)
                                : read_groups(in, readable, values, count, least, width, 1);
    for (size_t i = done; i < count; i++) {
        unsigned char word[8] = {0};
        size_t start = i * width / 8;
        memcpy(word, in + start, size - start < sizeof word ? size - start : sizeof word);
        values[i] = least + (hasa_load_little_endian(word) >> i * width % 8 & mask_of_width(width));
    }
}

/* Columns */

static HasaRange range_of_numbers(const uint64_t *values, size_t count)
{
    HasaRange range = {INT64_MAX, INT64_MIN};
    HASA_UNROLLED
    for (size_t i = 0; i < count; i++)
        hasa_widen_range(&range, values[i]);
    return range;
}

static unsigned width_of_range(HasaRange range)
{
    return width_for((uint64_t)range.most - (uint64_t)range.least);
}

/* A few places are listed, and more are a bit each. */
static bool lists_places(size_t chosen, size_t count)
{
    return chosen * width_for(count - 1) < count;
}

static void write_numbers(HasaCoder *coder, const uint64_t *values, size_t count, HasaRange range)
{
    uint64_t least = (uint64_t)range.least;
    write_varint(coder, least << 1 ^ (0 - (least >> 63)));
    if (count > 1)
        write_varint(coder, width_of_range(range));
    write_bits(coder, values, count, least, width_of_range(range));
}

static void read_numbers(HasaCoder *coder, uint64_t *values, size_t count)
{
    uint64_t least = read_varint(coder), width = count > 1 ? read_varint(coder) : 0;
    if (width > 64 || width != width_for(mask_of_width((unsigned)width)))
        hasa_coder_fail_damaged(coder);
    else
        read_bits(coder, values, count, least >> 1 ^ (0 - (least & 1)), (unsigned)width);
}

/* Whether there seem to be many zeros, or a zero may be what makes the others so wide, as it does among reals. */
static bool may_gain_without_zeros(const uint64_t *values, size_t count, HasaRange range)
{
    if (range.least > 0 || range.most < 0)
        return false;
    size_t zeros = 0;
    for (size_t i = 0; i < SAMPLES_FOR_ZEROS; i++)
        zeros += values[i * 61 % count] == 0;
    return zeros > SAMPLES_FOR_ZEROS / 4 || (width_of_range(range) >= 32 && (!range.least || !range.most));
}

/* Leaves out the zeros, if that is shorter. */
static bool write_sparse_column(HasaCoder *coder, size_t count, HasaRange whole)
{
    size_t chosen = 0;
    HASA_UNROLLED
    for (size_t i = 0; i < count; i++) {
        coder->nonzero[chosen] = coder->column[i];
        chosen += coder->column[i] != 0;
    }
    if (chosen == count)
        return false;
    HasaRange range = range_of_numbers(coder->nonzero, chosen);
    bool is_list = lists_places(chosen, count);
    size_t place_bits = is_list ? chosen * width_for(count - 1) : count;
    if (place_bits + chosen * width_of_range(range) >= count * width_of_range(whole))
        return false;
    for (size_t i = 0, at = 0; i < count; i++) {
        bool is_chosen = coder->column[i] != 0;
        coder->places[at] = is_list ? i : is_chosen;
        at += !is_list || is_chosen;
    }
    write_varint(coder, chosen);
    write_bits(coder, coder->places, is_list ? chosen : count, 0, is_list ? width_for(count - 1) : 1);
    write_numbers(coder, coder->nonzero, chosen, range);
    return true;
}

bool hasa_write_column(HasaCoder *coder, size_t count, HasaRange range)
{
    if (!range.least && !range.most) {
        hasa_skip_column(coder);
        return false;
    }
    write_varint(coder, coder->zero_columns);
    coder->zero_columns = 0;
    if (!may_gain_without_zeros(coder->column, count, range) || !write_sparse_column(coder, count, range)) {
        if (count > 1)
            write_varint(coder, 0);
        write_numbers(coder, coder->column, count, range);
    }
    return true;
}

static void read_sparse_column(HasaCoder *coder, size_t count, size_t chosen)
{
    bool is_list = lists_places(chosen, count);
    read_bits(coder, coder->places, is_list ? chosen : count, 0, is_list ? width_for(count - 1) : 1);
    read_numbers(coder, coder->nonzero, chosen);
    if (!hasa_coding(coder))
        return;
    memset(coder->column, 0, count * sizeof(uint64_t));
    size_t used = 0;
    for (; is_list && used < chosen && coder->places[used] < count; used++)
        coder->column[coder->places[used]] = coder->nonzero[used];
    for (size_t i = 0; !is_list && i < count && used < chosen; i++) {
        coder->column[i] = coder->places[i] ? coder->nonzero[used] : 0;
        used += (size_t)coder->places[i];
    }
    if (used != chosen)
        hasa_coder_fail_damaged(coder);
}

static bool read_column(HasaCoder *coder, size_t count)
{
    if (!coder->knows_zero_columns)
        coder->zero_columns = read_varint(coder);
    coder->knows_zero_columns = coder->zero_columns > 0;
    if (coder->zero_columns) {
        coder->zero_columns--;
        return false;
    }
    uint64_t chosen = count > 1 ? read_varint(coder) : 0;
    if (chosen >= count)
        hasa_coder_fail_damaged(coder);
    else if (chosen)
        read_sparse_column(coder, count, (size_t)chosen);
    else
        read_numbers(coder, coder->column, count);
    return hasa_coding(coder);
}

bool hasa_code_column(HasaCoder *coder, size_t count)
{
    if (!count || !hasa_coding(coder))
        return false;
    return coder->is_unpacking ? read_column(coder, count)
                               : hasa_write_column(coder, count, range_of_numbers(coder->column, count));
}

bool hasa_code_whole_column(HasaCoder *coder, size_t count)
{
    bool has_any = hasa_code_column(coder, count);
    if (!has_any && coder->is_unpacking)
        memset(coder->column, 0, count * sizeof(uint64_t));
    return has_any;
}

uint64_t hasa_code_number(HasaCoder *coder, uint64_t value, uint64_t expected)
{
    coder->column[0] = value - expected;
    hasa_code_whole_column(coder, 1);
    return coder->column[0] + expected;
}

void hasa_end_columns(HasaCoder *coder)
{
    if (coder->zero_columns && coder->is_unpacking)
        hasa_coder_fail_damaged(coder);
    else if (coder->zero_columns)
        write_varint(coder, coder->zero_columns);
}
