/* Packs and unpacks the entities of one type: their rows in batches, each with its handles, attributes and fields. An
 * entity is expected to be as the base has the one with its handle and type, or else as its compiled type starts. */
#ifndef HASA_TABLE_CODER_H
#define HASA_TABLE_CODER_H

#include "builder/builder.h"
#include "wire/value_coder.h"

/* Neighbouring rows, whose matches in the base are neighbours too, or are all missing. */
typedef struct HasaRowRun {
    HasaRow row, match;
    uint32_t start, count; /* among the entities of the batch */
} HasaRowRun;

typedef struct HasaWorldCoder {
    HasaCoder *coder;
    HasaValueCoder values;
    const HasaWorld *world; /* the one packed, or the builder's */
    HasaBuilder *builder;   /* NULL when packing */
    const HasaWorld *base;  /* may be NULL */
    uint64_t addons;        /* a bit for each slot whose attributes and facts are sent */
    size_t index_count;

    /* The batch at hand. Its rows' owners are 0 where they are free, until the arrays are closed up to its entities. */
    size_t count;
    uint32_t numbers[HASA_COLUMN_LENGTH]; /* of the rows, in the table */
    uint32_t owners[HASA_COLUMN_LENGTH], base_owners[HASA_COLUMN_LENGTH];
    HasaEntity handles[HASA_COLUMN_LENGTH];
    HasaRowRun runs[HASA_COLUMN_LENGTH];
    size_t run_count;
    bool has_matches;
    uint64_t attributes[HASA_COLUMN_LENGTH];
} HasaWorldCoder;

void hasa_code_table(HasaWorldCoder *coding, HasaType type);

/* Passes a failure of the builder on to the coder. */
void hasa_check_building(const HasaWorldCoder *coding, HasaResult result);
/* Codes how many there are of something, and adds the weight of those beyond the base's. Gives 0 after a failure. */
size_t hasa_code_extent(HasaCoder *coder, size_t count, size_t in_base, uint64_t weight);

static inline HasaIndexEntry hasa_base_entry(const HasaWorld *base, size_t index)
{
    return base && index < base->head.entry_count ? base->head.entries[index] : HASA_ENTRY_STALE;
}

#endif
