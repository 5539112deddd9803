/* Packs and unpacks values by their shapes, which must be compiled ones: tuning changes the others' defaults. */
#ifndef HASA_VALUE_CODER_H
#define HASA_VALUE_CODER_H

#include "wire/coder.h"

/* Values of one shape, each with the one that the receiver expects. Unpacking writes every state field of `values`. */
typedef struct HasaValueBatch {
    size_t count;
    unsigned char *values[HASA_COLUMN_LENGTH];
    const unsigned char *expected[HASA_COLUMN_LENGTH];
    const void *defaults; /* the one among `expected` that is not the base's */
    bool expects_only_defaults;
    uint64_t notes[HASA_COLUMN_LENGTH]; /* what must outlast the coding of the values inside these */
    struct HasaValueBatch *inner;
} HasaValueBatch;

/* Start one with `coder`, and `def` in its two maps. What it unpacks points into the coder's memory, into the base or
 * to compiled values, and its containers own nothing. */
typedef struct HasaValueCoder {
    HasaCoder *coder;
    HasaValueBatch *outermost;
    size_t depth;
    const unsigned char *zeros;
    size_t zero_count;

    /* The strings and lists that have been sent. A later one with the same contents is sent as its number. */
    HasaValues *sent;
    size_t sent_count, sent_capacity;
    HasaListMap numbers_by_hash, walked;
} HasaValueCoder;

void hasa_end_value_coder(HasaValueCoder *values);

/* An empty batch for the caller to fill, or NULL after a failure. */
HasaValueBatch *hasa_begin_batch(HasaValueCoder *values, const void *defaults);
void hasa_code_batch(HasaValueCoder *values, HasaValueBatch *batch, const HasaShape *shape);
/* Codes some items that the base does not have, and their count. Unpacking gives them in *items. */
void hasa_code_items(HasaValueCoder *values, HasaValues *items);

/* About the size of a value, but the same on every platform. */
uint64_t hasa_weight_of(const HasaShape *shape);

#endif
