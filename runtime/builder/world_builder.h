/* For saves: describes how a world is laid out, and builds new contents for a world beside it.
 *
 * A stage is a world of the same schema in which no hook runs. A loader fills it at leisure, writing values straight
 * into its rows, and then either commits it, which is a restore, or just closes it. Until the commit the real world is
 * not touched. Nothing that is passed to a stage needs to be trusted, but for rows and positions in the schema's lists.
 *
 * To give the same handles and order, add the saved chunks, and then the vacancies, retired rows and entities in any
 * order. A chunk's size depends only on how many its type has already, so a layout stops fitting only when an entity
 * type is dropped or two become one. Then leave the layout out, take fresh rows, and map the saved handles to theirs.
 */
#ifndef HASA_STAGE_H
#define HASA_STAGE_H

#include "core/rows.h"

/* Describing a world. Its chunks are world->chunks[i]->table->type, and an entity's location is hasa_location(row);
 * for most that equals hasa_index(handle). */

/* Refuses, and reports, a call that needs the world settled: in a method, a hook or a defer scope. */
HasaResult hasa_permit_settled(HasaWorld *world, const char *call);

/* Neighbouring free indices, within one chunk, whose next handles have one generation. Generation 0 is left out. */
typedef struct HasaVacancy {
    uint32_t index, count, generation;
} HasaVacancy;

/* A row and an index that are out of use for good. */
typedef struct HasaRetiredRow {
    uint32_t location, index;
} HasaRetiredRow;

/* Start from all zero. Each goes on to the next one, or gives false. */
bool hasa_next_vacancy(const HasaWorld *world, HasaVacancy *vacancy);
bool hasa_next_retired_row(const HasaWorld *world, HasaRetiredRow *retired);

/* Building */

typedef struct HasaStage HasaStage;

/* Gives NULL, after reporting it as a failure of `call`, where hasa_permit_settled refuses or memory runs out. */
HasaStage *hasa_stage_open(HasaWorld *world, const char *call, HasaResult *result);
/* NULL does nothing. */
void hasa_stage_close(HasaStage *stage);
/* For head.globals, which start as the defaults, row_count, and questions such as hasa_find_living. */
const HasaWorld *hasa_stage_world(const HasaStage *stage);

/* The functions from here to the commit report nothing. They fail with HASA_NO_MEMORY, HASA_LIMIT or
 * HASA_BAD_ARGUMENT, and this then says why, for the loader to give a location. */
const char *hasa_stage_problem(const HasaStage *stage);

/* Each row of a chunk takes 12 bytes and more at once, so bound the stage's row_count. */
HasaResult hasa_stage_add_chunk(HasaStage *stage, HasaType type);
HasaResult hasa_stage_add_vacancy(HasaStage *stage, HasaVacancy vacancy);
HasaResult hasa_stage_add_retired_row(HasaStage *stage, HasaRetiredRow retired);

/* Both add an entity with its type's defaults, without its declared children. Rows never move, and
 * hasa_handle(*hasa_tag(row)) is the handle. Use only one of the two on a stage. */
HasaResult hasa_stage_place(HasaStage *stage, HasaType type, HasaEntity entity, uint32_t location, HasaRow *row);
HasaResult hasa_stage_place_fresh(HasaStage *stage, HasaType type, HasaRow *row);

/* These take positions in the type's lists. Values are at hasa_row_common and hasa_cell. */
void hasa_stage_set_state(HasaRow row, size_t state);
void hasa_stage_set_grants(HasaRow row, size_t condition, uint16_t grants);
void hasa_stage_set_enabled(HasaRow row, size_t part, bool enabled);
void hasa_stage_set_asleep(HasaRow row, bool asleep);
/* Puts a component with its own defaults in a slot, or empties it for 0. */
HasaResult hasa_stage_plug(HasaStage *stage, HasaRow row, size_t slot, HasaTrait component);
/* Makes one entity the last child of another, under a declared name or 0. Both must be there already. */
HasaResult hasa_stage_adopt(HasaStage *stage, HasaEntity parent, HasaEntity child, HasaChild name);

/* Replaces the world's contents as hasa_snapshot_restore does, and reports failures to the world. After HASA_NO_MEMORY
 * or HASA_LIMIT the world is as it was; after any other result it has the new contents, so hold their strings
 * (keepsakes.h) first. The stage must still be closed. */
HasaResult hasa_stage_commit(HasaStage *stage);

#endif
