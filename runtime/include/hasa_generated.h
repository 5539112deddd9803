/* For generated code only. Nothing here, or in the headers that it includes besides hasa.h, is public: it changes
 * between releases, and the version below keeps old output from compiling against it. */
#ifndef HASA_GENERATED_H
#define HASA_GENERATED_H

#define HASA_GENERATED_VERSION 2

#include "hasa_loops.h"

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

/* A schema lists this if any of its types declares children. */
extern const HasaAddon hasa_children_addon;

/* Worlds and factories. A NULL def, common or value takes the defaults. */

HasaWorld *hasa_world_create(const HasaSchema *schema, const HasaWorldDef *def);
HasaEntity hasa_spawn(HasaWorld *world, HasaType type, const void *def, const void *common);
/* Makes all or none. `entities` may be NULL; after a failure all of them are null. */
HasaResult hasa_spawn_many(HasaWorld *world, HasaType type, const void *def, size_t count, HasaEntity *entities);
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

HASA_PURE HasaRow hasa_search_readable(const HasaWorld *world, HasaEntity entity);
HASA_PURE void *hasa_search_component(const HasaWorld *world, HasaEntity entity, HasaTrait component);
HASA_PURE void *hasa_component_at(const HasaWorld *world, HasaEntity entity, HasaPart part, HasaTrait component);

HASA_ALWAYS_INLINE HasaRow hasa_find_readable(const HasaWorld *world, HasaEntity entity)
{
    HasaIndexEntry entry;
    return hasa_living_entry(world, entity, &entry) ? hasa_row_at(world, entry) : hasa_search_readable(world, entity);
}

HASA_ALWAYS_INLINE void *hasa_common(const HasaWorld *world, HasaEntity entity, size_t size)
{
    HasaRow row = hasa_find_readable(world, entity);
    return row.chunk ? hasa_row_common(row, size) : NULL;
}

HASA_ALWAYS_INLINE const void *hasa_props(const HasaWorld *world, HasaEntity entity)
{
    HasaRow row = hasa_find_readable(world, entity);
    return row.chunk ? row.chunk->props : NULL;
}

/* `size` is the component's, or 0 for a tag. */
HASA_ALWAYS_INLINE void *hasa_component(const HasaWorld *world, HasaEntity entity, HasaTrait component, size_t size)
{
    const HasaShortcut shortcut = hasa_head(world)->shortcuts[component % HASA_SHORTCUTS];
    HasaIndexEntry entry;
    if (!hasa_living_entry(world, entity, &entry))
        return hasa_search_component(world, entity, component);
    void *cell;
    if (HASA_LIKELY(shortcut.components[(uint16_t)entry] == component)) {
        cell = shortcut.cells[(uint16_t)entry] + hasa_number_in_chunk(entry) * size;
    } else {
        HasaRow row = hasa_row_at(world, hasa_head(world)->entries[hasa_index(entity)]);
        HasaFinder finder = row.chunk->finder[component];
        if (!finder.fixed)
            return finder.group ? hasa_search_component(world, entity, component) : NULL;
        cell = hasa_cell(row, (size_t)finder.fixed - 1);
    }
    HASA_ASSUME(cell);
    return cell;
}

HasaResult hasa_defer_swap(HasaWorld *world, HasaEntity entity, size_t slot, HasaTrait component, const void *value,
                           size_t size);

/* A plug. Where no component that the slot accepts has hooks, links or containers it is a copy, of a size that the
 * compiler knows. */
HASA_ALWAYS_INLINE HasaResult hasa_plug_inline(HasaWorld *world, HasaEntity entity, HasaPart slot, HasaTrait component,
                                               const void *value, size_t size)
{
    HasaIndexEntry entry;
    if (!hasa_living_entry(world, entity, &entry))
        return hasa_plug(world, entity, slot, component, value);
    HasaRow row = hasa_row_at(world, entry);
    size_t swaps = row.chunk->finder[component].swaps;
    if (HASA_UNLIKELY(!swaps || hasa_column(row.chunk, swaps - 1)->name != slot))
        return hasa_plug(world, entity, slot, component, value);
    const HasaColumn *column = hasa_column(row.chunk, swaps - 1);
    const void *source = value ? value : hasa_component_defaults(world, component);
    if (hasa_head(world)->depth && source && !(entry & HASA_ENTRY_MORPHING))
        return hasa_defer_swap(world, entity, swaps - 1, component, source, size);
    if (HASA_UNLIKELY(hasa_head(world)->depth || !column->occupants[row.number] || entry & HASA_ENTRY_TIED))
        return hasa_plug(world, entity, slot, component, value);
    hasa_edit_head(world)->changes++;
    column->occupants[row.number] = component;
    if (source)
        memmove(column->cells + row.number * column->size, source, size);
    return HASA_OK;
}

#ifdef __cplusplus
}
#endif

#endif
