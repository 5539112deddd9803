#include "wire/number_coder.h"

#include "reflect/print.h"

#include <inttypes.h>

/* How some bytes become a number that is near its neighbours in a column. A real has its sign moved to the lowest bit,
 * and a double is coded as two halves. */
typedef enum Lane {
    LANE_UNSIGNED_8,
    LANE_UNSIGNED_16,
    LANE_UNSIGNED_32,
    LANE_SIGNED_8,
    LANE_SIGNED_16,
    LANE_SIGNED_32,
    LANE_REAL_32,
    LANE_64
} Lane;

HASA_ALWAYS_INLINE uint64_t load_lane(Lane lane, const unsigned char *address)
{
    uint16_t half;
    uint32_t word;
    uint64_t whole;
    switch (lane) {
    case LANE_UNSIGNED_8:
        return *address;
    case LANE_SIGNED_8:
        return (uint64_t)(int8_t)*address;
    case LANE_UNSIGNED_16:
    case LANE_SIGNED_16:
        memcpy(&half, address, sizeof half);
        return lane == LANE_SIGNED_16 ? (uint64_t)(int16_t)half : half;
    case LANE_64:
        memcpy(&whole, address, sizeof whole);
        return whole;
    default:
        memcpy(&word, address, sizeof word);
        return lane == LANE_SIGNED_32 ? (uint64_t)(int32_t)word : lane == LANE_REAL_32 ? word << 1 | word >> 31 : word;
    }
}

HASA_ALWAYS_INLINE void store_lane(Lane lane, unsigned char *address, uint64_t value)
{
    uint16_t half = (uint16_t)value;
    uint32_t word = (uint32_t)value;
    word = lane == LANE_REAL_32 ? word >> 1 | word << 31 : word;
    if (lane == LANE_UNSIGNED_8 || lane == LANE_SIGNED_8)
        *address = (unsigned char)value;
    else if (lane == LANE_UNSIGNED_16 || lane == LANE_SIGNED_16)
        memcpy(address, &half, sizeof half);
    else if (lane == LANE_64)
        memcpy(address, &value, sizeof value);
    else
        memcpy(address, &word, sizeof word);
}

/* Gives whether any value is not the one expected. */
HASA_ALWAYS_INLINE bool code_lane_expecting(HasaCoder *coder, const HasaValueBatch *batch, size_t offset, Lane lane,
                                            bool expects_one)
{
    uint64_t *column = coder->column, one = load_lane(lane, batch->expected[0] + offset);
    size_t count = batch->count;
    if (coder->is_unpacking) {
        bool has_any = hasa_code_whole_column(coder, count);
        HASA_UNROLLED
        for (size_t i = 0; i < count; i++)
            store_lane(lane, batch->values[i] + offset,
                       column[i] + (expects_one ? one : load_lane(lane, batch->expected[i] + offset)));
        return has_any;
    }
    HasaRange range = {INT64_MAX, INT64_MIN};
    HASA_UNROLLED
    for (size_t i = 0; i < count; i++) {
        column[i] = load_lane(lane, batch->values[i] + offset) -
                    (expects_one ? one : load_lane(lane, batch->expected[i] + offset));
        hasa_widen_range(&range, column[i]);
    }
    return hasa_write_column(coder, count, range);
}

/* The common lanes are compiled each by itself. */
static bool code_lane(HasaCoder *coder, const HasaValueBatch *batch, size_t offset, Lane lane)
{
    bool one = batch->expects_only_defaults;
    switch (lane) {
    case LANE_REAL_32:
        return one ? code_lane_expecting(coder, batch, offset, LANE_REAL_32, true)
                   : code_lane_expecting(coder, batch, offset, LANE_REAL_32, false);
    case LANE_SIGNED_32:
        return one ? code_lane_expecting(coder, batch, offset, LANE_SIGNED_32, true)
                   : code_lane_expecting(coder, batch, offset, LANE_SIGNED_32, false);
    case LANE_UNSIGNED_32:
        return one ? code_lane_expecting(coder, batch, offset, LANE_UNSIGNED_32, true)
                   : code_lane_expecting(coder, batch, offset, LANE_UNSIGNED_32, false);
    case LANE_UNSIGNED_8:
        return code_lane_expecting(coder, batch, offset, LANE_UNSIGNED_8, false);
    case LANE_64:
        return code_lane_expecting(coder, batch, offset, LANE_64, false);
    default:
        return code_lane_expecting(coder, batch, offset, lane, false);
    }
}

static Lane lane_for(const HasaShape *shape)
{
    if (shape->size == sizeof(uint64_t))
        return LANE_64;
    if (hasa_number_form(shape->kind) == HASA_REAL)
        return LANE_REAL_32;
    return (Lane)((hasa_kind_is_signed(shape->kind) ? LANE_SIGNED_8 : LANE_UNSIGNED_8) + shape->size / 2);
}

/* A program may use these to index its tables. 0 always passes, since C code zeroes structs. */
static void check_names(HasaCoder *coder, const HasaValueBatch *batch, const HasaShape *shape, size_t offset,
                        const char *field)
{
    uint64_t known = 0;
    for (size_t i = 0; i < batch->count; i++) {
        uint64_t value = load_lane(lane_for(shape), batch->values[i] + offset);
        if (!value || value == known)
            continue;
        if (shape->kind == HASA_KIND_BOOL ? value > 1 : !hasa_value_name(coder->schema, shape, value)) {
            hasa_coder_fail(coder, HASA_BAD_ARGUMENT, "field '%s' has the number %" PRId64 ", which is no %s", field,
                            (int64_t)value, shape->name);
            return;
        }
        known = value;
    }
}

void hasa_code_numbers(HasaCoder *coder, const HasaValueBatch *batch, const HasaShape *shape, size_t offset,
                       const char *field)
{
    HasaNumberForm form = hasa_number_form(shape->kind);
    if (form == HASA_REAL && shape->size == sizeof(double)) {
        size_t high = hasa_is_little_endian() ? sizeof(uint32_t) : 0;
        code_lane(coder, batch, offset + high, LANE_REAL_32);
        code_lane(coder, batch, offset + sizeof(uint32_t) - high, LANE_UNSIGNED_32);
    } else if (code_lane(coder, batch, offset, lane_for(shape)) && coder->is_unpacking && form == HASA_NOT_A_NUMBER &&
               shape->kind != HASA_KIND_ENTITY && shape->kind != HASA_KIND_FLAGS) {
        check_names(coder, batch, shape, offset, field);
    }
}
