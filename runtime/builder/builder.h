/* Builds a world's contents from a save or from the wire, in a world beside it where no hook runs. Nothing that is
 * passed needs to be trusted, but for rows and positions in the schema's lists.
 *
 * To give the same handles and order as the original from then on, add its vacancies, and its entities with their
 * handles and hasa_row_number, in any order. Entities that need new handles come after all of those. Write fields in
 * place and the rest through builder/attributes.h, with the builder's world. Then finish, and restore from that world.
 */
#ifndef HASA_BUILDER_H
#define HASA_BUILDER_H

#include "builder/contents.h"

/* Neighbouring free indices whose next handles have one generation, which is not 0. One more than
 * HASA_LAST_GENERATION says that they have had their last. */
typedef struct HasaVacancy {
    uint32_t index, count, generation;
} HasaVacancy;

/* Start from all zero. Goes on to a settled world's next one, or gives false. */
bool hasa_next_vacancy(const HasaWorld *world, HasaVacancy *vacancy);

/* It must not move while it is open. */
typedef struct HasaBuilder {
    HasaWorld *world; /* its globals start as the defaults */
    const char *call;
    /* The caller may lower this from SIZE_MAX. It is what may still be spent on entries and rows, free ones included.
     */
    size_t bytes_left;
    /* The builder's world reports to nobody. This is its latest error, for the caller to give a location. */
    char problem[HASA_MESSAGE_SIZE];
    struct HasaReporter silent; /* the builder's own */
} HasaBuilder;

/* A failure, for memory, is reported to `world` as one of `call`. */
HasaResult hasa_builder_open(HasaBuilder *builder, HasaWorld *world, const char *call);
/* Frees its world. It does nothing after a failed opening, or once hasa_builder_take has taken that. */
void hasa_builder_close(HasaBuilder *builder);

/* These fail with HASA_NO_MEMORY, HASA_LIMIT or HASA_BAD_ARGUMENT. */

HasaResult hasa_builder_add_vacancy(HasaBuilder *builder, HasaVacancy vacancy);
/* Adds an entity with its type's defaults, without its declared children. A null handle takes the lowest free index,
 * and HASA_ANY_ROW the lowest free row. Rows never move. */
#define HASA_ANY_ROW UINT32_MAX
HasaResult hasa_builder_place(HasaBuilder *builder, HasaType type, HasaEntity entity, uint32_t row_number,
                              HasaRow *row);
/* The same for `count` neighbouring rows, whose handles are not null. They are copied as bytes, so this is for a
 * builder whose containers own nothing. */
HasaResult hasa_builder_place_run(HasaBuilder *builder, HasaType type, const HasaEntity *handles, uint32_t row_number,
                                  size_t count);

/* Works out which parts are active, once every attribute and relation is in place. It cannot fail. */
void hasa_builder_finish(HasaBuilder *builder);
/* Gives the finished world to the caller, who frees it with hasa_free_beside. */
HasaWorld *hasa_builder_take(HasaBuilder *builder);

#endif
