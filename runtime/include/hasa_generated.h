/* For generated code only. Nothing here, or in the headers that it includes besides hasa.h, is public: it changes
 * between releases, and the version below keeps old output from compiling against it. */
#ifndef HASA_GENERATED_H
#define HASA_GENERATED_H

#define HASA_GENERATED_VERSION 1

#include "hasa_lifecycle.h"
#include "hasa_passes.h"

#include <string.h>

#ifdef __cplusplus
/* An initialiser that zeroes any struct without a warning. */
#define HASA_ZEROED \
    {               \
    }
extern "C" {
#else
#define HASA_ZEROED \
    {               \
        0           \
    }
#endif

/* Whether a member of a foreign struct lies where the schema's does, and is a floating-point number if that is. */
#define HASA_SAME_PLACE(Foreign, Ours, member)              \
    (offsetof(Foreign, member) == offsetof(Ours, member) && \
     sizeof(((Foreign *)0)->member) == sizeof(((Ours *)0)->member))
#define HASA_IS_REAL(value) _Generic((value), float : 1, double : 1, default : 0)
#define HASA_SAME_KIND(Foreign, Ours, member) \
    (HASA_IS_REAL(((Foreign *)0)->member) == HASA_IS_REAL(((Ours *)0)->member))

/* Worlds and factories. A NULL def, common or value takes the defaults. */

HasaWorld *hasa_world_create(const HasaSchema *schema, const HasaWorldDef *def);
HasaEntity hasa_spawn(HasaWorld *world, HasaType type, const void *def, const void *common);
HasaResult hasa_morph(HasaWorld *world, HasaEntity entity, HasaType type, const void *def);
HasaResult hasa_plug(HasaWorld *world, HasaEntity entity, HasaPart slot, HasaTrait component, const void *value);
/* For a number that is no type, the defaults of the common fields themselves. */
const void *hasa_common_defaults(const HasaWorld *world, HasaType type);

static inline const void *hasa_type_defaults(const HasaWorld *world, HasaType type)
{
    return hasa_head(world)->schema->types[type].defaults;
}

/* NULL for a number that is no type. */
static inline const void *hasa_type_props(const HasaWorld *world, HasaType type)
{
    const HasaSchema *schema = hasa_head(world)->schema;
    return type < schema->type_count ? schema->types[type].props : NULL;
}

static inline const void *hasa_component_defaults(const HasaWorld *world, HasaTrait component)
{
    return hasa_head(world)->schema->components[component].defaults;
}

/* Accessors. They also answer for a destroyed entity while it or a descendant is being torn down. */

HASA_PURE HasaRow hasa_search_living(const HasaWorld *world, HasaEntity entity);
HASA_PURE HasaRow hasa_search_readable(const HasaWorld *world, HasaEntity entity);
HASA_PURE void *hasa_search_component(const HasaWorld *world, HasaEntity entity, HasaTrait component);
HASA_PURE void *hasa_component_at(const HasaWorld *world, HasaEntity entity, HasaPart part, HasaTrait component);

HASA_ALWAYS_INLINE HasaRow hasa_find_living(const HasaWorld *world, HasaEntity entity)
{
    HasaRow row;
    return hasa_find_at_home(world, entity, &row) ? row : hasa_search_living(world, entity);
}

HASA_ALWAYS_INLINE HasaRow hasa_find_readable(const HasaWorld *world, HasaEntity entity)
{
    HasaRow row;
    return hasa_find_at_home(world, entity, &row) ? row : hasa_search_readable(world, entity);
}

static inline void *hasa_common(const HasaWorld *world, HasaEntity entity, size_t size)
{
    HasaRow row = hasa_find_readable(world, entity);
    return row.chunk ? hasa_row_common(row, size) : NULL;
}

static inline const void *hasa_props(const HasaWorld *world, HasaEntity entity)
{
    HasaRow row = hasa_find_readable(world, entity);
    return row.chunk ? row.chunk->props : NULL;
}

static inline void *hasa_component(const HasaWorld *world, HasaEntity entity, HasaTrait component)
{
    HasaRow row;
    if (hasa_find_at_home(world, entity, &row)) {
        const HasaGroup *group = hasa_likely_group(row.chunk, component);
        if (HASA_LIKELY(group->fixed == component))
            return hasa_cell(row, group->column);
    }
    return hasa_search_component(world, entity, component);
}

/* A plug. Where neither component has hooks or links it is a copy, of a size that the compiler knows. */
HASA_ALWAYS_INLINE HasaResult hasa_plug_inline(HasaWorld *world, HasaEntity entity, HasaPart slot, HasaTrait component,
                                               const void *value, size_t size)
{
    HasaRow row;
    if (value && !hasa_head(world)->depth && hasa_find_at_home(world, entity, &row)) {
        const HasaGroup *group = hasa_likely_group(row.chunk, component);
        const HasaMember *member = group->swaps == component ? &row.chunk->members[group->parts[0]] : NULL;
        if (HASA_LIKELY(member && member->name == slot && *hasa_occupant(row, member))) {
            hasa_edit_head(world)->changes++;
            *hasa_occupant(row, member) = component;
            memmove(hasa_cell(row, group->column), value, size);
            return HASA_OK;
        }
    }
    return hasa_plug(world, entity, slot, component, value);
}

/* Calls on one entity */

/* Goes through the active parts of one entity that may implement an interface: a slot's component need not. */
typedef struct HasaCall {
    HasaSelf self;
    void *address;
    HasaTrait component;
    HasaRow row;
    const uint8_t *next, *end;
} HasaCall;

/* Always pairs with hasa_leave. */
HASA_ALWAYS_INLINE void hasa_call_begin(HasaCall *call, HasaWorld *world, HasaEntity entity, HasaTrait trait,
                                        size_t common_size)
{
    hasa_enter(world);
    call->row = hasa_find_living(world, entity);
    call->self.world = world;
    call->self.entity = entity;
    call->self.common = NULL;
    call->self.props = NULL;
    call->next = call->end = NULL;
    if (HASA_UNLIKELY(!call->row.chunk))
        return;
    const HasaGroup *group = hasa_find_group(call->row.chunk, trait);
    call->next = group->parts;
    call->end = group->parts + group->count;
    call->self.common = hasa_row_common(call->row, common_size);
    call->self.props = call->row.chunk->props;
}

enum { HASA_ANY_PART = UINT16_MAX + 1 };

/* `only` is a HasaPart, or HASA_ANY_PART. */
HASA_ALWAYS_INLINE bool hasa_call_next(HasaCall *call, uint32_t only)
{
    HasaRow row = call->row;
    while (call->next != call->end && row.chunk->tags[row.number] & HASA_TAG_LIVE) {
        size_t part = *call->next++;
        const HasaMember *member = &row.chunk->members[part];
        if (hasa_words(row)[HASA_WORD_ACTIVE + part] & hasa_bit(row) &&
            (only == HASA_ANY_PART || only == member->name)) {
            call->self.part = member->name;
            call->address = hasa_cell(row, member->column);
            call->component = hasa_component_of(row, member);
            return true;
        }
    }
    return false;
}

/* Loops */

typedef struct HasaQuery {
    const HasaTrait *traits; /* those of `all`, then those of `none` */
    uint32_t all_count;
    uint32_t none_count;
} HasaQuery;

typedef struct HasaCursor {
    HasaRow row;              /* the current one */
    const HasaMember *member; /* the current part, in a loop over a component */
    uint64_t bits;            /* what is left to visit of the current word... */
    uint64_t changes;         /* ...as of this count */
    uint64_t unseen;          /* the rows of that word after the current one */
    size_t base;              /* that word's first row */
    const HasaWorld *world;
    const HasaQuery *query;
    const HasaGroup *group;
    uint32_t epoch;
    uint32_t position; /* of `member` in `group` */
    HasaTrait trait;
    HasaType type, last_type;
} HasaCursor;

/* Type 0 is every type. */
HasaCursor hasa_entity_cursor(const HasaWorld *world, HasaType type);
HasaCursor hasa_component_cursor(const HasaWorld *world, HasaTrait component);
HasaCursor hasa_query_cursor(const HasaWorld *world, const HasaQuery *query);
bool hasa_cursor_refill(HasaCursor *cursor);
void *hasa_search_active(const HasaWorld *world, HasaRow row, const HasaGroup *group);

static inline bool hasa_cursor_next(HasaCursor *cursor)
{
    bool current = cursor->bits && cursor->changes == hasa_head(cursor->world)->changes;
    if (HASA_UNLIKELY(!current) && !hasa_cursor_refill(cursor))
        return false;
    uint32_t bit = hasa_lowest_bit(cursor->bits);
    cursor->bits &= cursor->bits - 1;
    cursor->unseen = (UINT64_MAX - 1) << bit;
    cursor->row.number = cursor->base + bit;
    return true;
}

static inline HasaEntity hasa_cursor_entity(const HasaCursor *cursor)
{
    return hasa_handle(cursor->row.chunk->tags[cursor->row.number]);
}

/* The current entity's part at this position in its type. */
static inline void *hasa_cursor_part(const HasaCursor *cursor, size_t part)
{
    return hasa_cell(cursor->row, cursor->row.chunk->members[part].column);
}

/* The current entity's first active part of a component that the query asks for. */
static inline void *hasa_cursor_match(const HasaCursor *cursor, HasaTrait component)
{
    const HasaGroup *group = hasa_find_group(cursor->row.chunk, component);
    if (HASA_LIKELY(group->count == 1))
        return hasa_cell(cursor->row, group->column);
    return hasa_search_active(cursor->world, cursor->row, group);
}

#ifdef __cplusplus
}
#endif

#endif
