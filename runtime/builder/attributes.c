#include "builder/attributes.h"

#include "core/links.h"

#include <inttypes.h>

/* The state and sleep, then each condition's grants, then for each part its flag and, in a slot, its component. */
static bool describe_own(const HasaWorld *world, const HasaTable *table, size_t *position, HasaAttribute *attribute)
{
    const HasaTypeInfo *type = table->info;
    const size_t first_part = 2 + (size_t)type->condition_count;
    if (*position >= first_part + 2 * table->part_count)
        return false;
    if (*position == 0) {
        *attribute = (HasaAttribute){.name = "state", .meaning = HASA_MEANS_STATE, .place = HASA_IN_ENTRY};
    } else if (*position == 1) {
        *attribute = (HasaAttribute){"asleep", NULL, HASA_MEANS_FLAG, HASA_IN_WORD, HASA_WORD_ASLEEP, 0, 0};
    } else if (*position < first_part) {
        uint32_t condition = (uint32_t)*position - 2;
        *attribute = (HasaAttribute){"grants",
                                     hasa_condition_name(world, type->conditions[condition]),
                                     HASA_MEANS_COUNT,
                                     HASA_IN_ARRAY,
                                     HASA_ARRAY_GRANTS,
                                     condition * (uint32_t)sizeof(uint16_t),
                                     0};
    } else {
        uint32_t part = (uint32_t)(*position - first_part) / 2;
        const char *name = hasa_part_name(world, type->parts[part].name);
        uint32_t occupants = HASA_ARRAY_CELLS + type->part_count + part;
        bool is_flag = (*position - first_part) % 2 == 0;
        *attribute =
            is_flag ? (HasaAttribute){"disabled", name, HASA_MEANS_FLAG, HASA_IN_BITS, HASA_ARRAY_DISABLED, part, 0}
                    : (HasaAttribute){"holds", name, HASA_MEANS_COMPONENT, HASA_IN_ARRAY, occupants, 0, 0};
        attribute->id = (uint32_t)*position;
        *position += is_flag && !type->parts[part].slot ? 2 : 1;
        return true;
    }
    attribute->id = (uint32_t)(*position)++;
    return true;
}

bool hasa_attribute_next(HasaAttributeIter *it)
{
    if (!it->addon) {
        if (it->table && describe_own(it->world, it->table, &it->position, &it->attribute))
            return true;
        if (!it->world->first_addon)
            return false;
        it->addon = it->world->first_addon;
        it->position = 0;
    }
    for (;; it->addon = it->addon->next, it->position = 0) {
        const HasaAddon *addon = it->addon->addon;
        it->attribute = (HasaAttribute){.name = NULL};
        if (addon->describe && addon->describe(it->world, it->position, &it->attribute)) {
            it->attribute.place = HASA_IN_RECORD;
            it->attribute.where = addon->slot;
            it->attribute.id = ((uint32_t)addon->slot + 1) << 24 | (uint32_t)it->position++;
            return true;
        }
        if (!it->addon->next)
            return false;
    }
}

/* One more than the largest number that it can be. */
static uint64_t attribute_range(const HasaWorld *world, const HasaAttribute *attribute, HasaRow row)
{
    switch (attribute->meaning) {
    case HASA_MEANS_FLAG:
        return 2;
    case HASA_MEANS_STATE:
        return row.chunk->table->info->state_count;
    case HASA_MEANS_COMPONENT:
        return world->head.schema->component_count;
    case HASA_MEANS_ENTITY:
        return HASA_INDEX_MASK + 1;
    case HASA_MEANS_CHILD:
        return world->head.schema->children.count;
    default:
        return (uint64_t)(attribute->place == HASA_IN_RECORD ? UINT32_MAX : UINT16_MAX) + 1;
    }
}

HasaResult hasa_put_attribute(HasaWorld *world, const HasaAttribute *attribute, HasaRow row, uint64_t value,
                              const char *call)
{
    const HasaTable *table = row.chunk->table;
    if (value >= attribute_range(world, attribute, row))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: %" PRIu64 " is out of range for the '%s' of a %s", call, value,
                         attribute->name, table->info->name);
    if (value == hasa_attribute(world, attribute, row))
        return HASA_OK;
    switch (attribute->place) {
    case HASA_IN_ENTRY:
        hasa_put_state(world, row, (size_t)value);
        break;
    case HASA_IN_WORD:
        hasa_row_put(row, attribute->where, value);
        break;
    case HASA_IN_BITS:
        ((unsigned char *)hasa_array_item(row, attribute->where))[attribute->offset / 8] ^=
            (unsigned char)(1U << attribute->offset % 8);
        break;
    case HASA_IN_ARRAY:
        if (attribute->meaning == HASA_MEANS_COMPONENT)
            return hasa_put_occupant(world, row, attribute->where - HASA_ARRAY_CELLS - table->part_count,
                                     (HasaTrait)value, NULL, call);
        ((uint16_t *)hasa_array_item(row, attribute->where))[attribute->offset / sizeof(uint16_t)] = (uint16_t)value;
        break;
    default:
        hasa_tie(world, hasa_owner(row));
        ((uint32_t *)hasa_record(world->head.addons[attribute->where],
                                 hasa_owner(row)))[attribute->offset / sizeof(uint32_t)] = (uint32_t)value;
    }
    return HASA_OK;
}

void hasa_put_state(HasaWorld *world, HasaRow row, size_t state)
{
    HasaIndexEntry *entry = hasa_row_entry(world, row);
    *entry = (*entry & ~HASA_STATE_MASK) | (uint64_t)state << HASA_STATE_SHIFT;
}

HasaResult hasa_put_component(HasaWorld *world, HasaRow row, size_t part, HasaTrait component, const void *value,
                              const char *call)
{
    const HasaComponentInfo *info = hasa_component_info(world, component);
    HasaTrait *occupants = hasa_column(row.chunk, part)->occupants;
    if (row.chunk->table->has_containers)
        hasa_tend_part(world, row, part, world->containers->release);
    if (occupants)
        occupants[row.number] = component;
    if (info->defaults)
        memcpy(hasa_cell(row, part), value ? value : info->defaults, info->size);
    return hasa_own(world, info->shape, hasa_cell(row, part), call);
}

HasaResult hasa_put_occupant(HasaWorld *world, HasaRow row, size_t slot, HasaTrait component, const void *value,
                             const char *call)
{
    HasaResult result = hasa_check_plug(world, row.chunk->table, slot, component, call);
    return result == HASA_OK ? hasa_put_component(world, row, slot, component, value, call) : result;
}
