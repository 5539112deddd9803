/* The steps of live tuning. tuning.c puts them together. */
#ifndef HASA_FILES_TUNING_H
#define HASA_FILES_TUNING_H

#include "files/table_edit.h"
#include "files/tuning/pins.h"

/* check.c: reports each change between the tables and a model without errors that needs a compile. */
void hasa_check_tunable(Diagnostics *diagnostics, const HasaSchema *schema, const Model *model);

/* follow.c */

typedef struct ValueChange ValueChange;

/* What the globals and living entities will take from new defaults. Start one with its first three members. */
typedef struct Following {
    FileJob *job;
    const WorldFiles *files;
    const HasaSchema *next;

    const HasaSchema **epochs; /* the defaults of each, made when needed */
    ValueChange *changes;
    size_t change_count;
    Pin *pins; /* of the values that are found to have been touched */
    size_t pin_count;
} Following;

/* It may fail, so call it from hasa_job_try. It changes no value. */
void hasa_plan_following(Following *following);
/* Makes the changes if `applies`, and in any case releases what they hold. It cannot fail. */
void hasa_end_following(Following *following, bool applies);

#endif
