/* Hashes a world's values as 64-bit numbers, so that nothing depends on how a platform stores them. The entities'
 * hashes are added up, so that it does not matter where they lie either. */
#include "reflect/values.h"
#include "relations/family.h"

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0xbf58476d1ce4e5b9);
    hash = (hash ^ hash >> 29) * UINT64_C(0x94d049bb133111eb);
    return (hash ^ hash >> 32) + UINT64_C(0x9e3779b97f4a7c15);
}

static uint64_t mix_string(uint64_t hash, const char *string)
{
    const unsigned char *at = (const unsigned char *)string;
    while (*at) {
        uint64_t word = 0;
        for (size_t i = 0; i < sizeof word && *at; i++)
            word = word << 8 | *at++;
        hash = mix(hash, word);
    }
    return mix(hash, 0);
}

/* Processors disagree on the bits of a NaN, so all count as one. */
static uint64_t real_bits(const HasaShape *shape, const void *address)
{
    if (shape->kind == HASA_KIND_FLOAT) {
        uint32_t bits;
        memcpy(&bits, address, sizeof bits);
        return (bits & UINT32_MAX >> 1) > UINT32_C(0x7f800000) ? UINT64_MAX : bits;
    }
    uint64_t bits;
    memcpy(&bits, address, sizeof bits);
    return (bits & UINT64_MAX >> 1) > UINT64_C(0x7ff0000000000000) ? UINT64_MAX : bits;
}

static uint64_t mix_field(uint64_t hash, const HasaField *field, const void *record, const HasaTrail *trail);

static uint64_t mix_value(uint64_t hash, const HasaShape *shape, const void *address, const HasaTrail *trail)
{
    switch (shape->kind) {
    case HASA_KIND_FLOAT:
    case HASA_KIND_DOUBLE:
        return mix(hash, real_bits(shape, address));
    case HASA_KIND_STRING:
        return mix_string(hash, hasa_load_string(address));
    case HASA_KIND_STRUCT:
        if (shape->parent)
            hash = mix_value(hash, shape->parent, address, trail);
        for (size_t i = 0; i < shape->own_field_count; i++)
            hash = mix_field(hash, &shape->own_fields[i], address, trail);
        return hash;
    default:
        return mix(hash, hasa_load_integer(shape, address));
    }
}

static uint64_t mix_field(uint64_t hash, const HasaField *field, const void *record, const HasaTrail *trail)
{
    if (field->shape->kind == HASA_KIND_OPAQUE)
        return hash;
    if (!field->list && !field->array)
        return mix_value(hash, field->shape, (const unsigned char *)record + field->offset, trail);
    HasaTrail inner = {hasa_reflect_values(field, record), trail};
    size_t cycle = hasa_trail_find(trail, inner.list);
    hash = mix(hash, cycle ? UINT64_MAX - cycle : inner.list.count);
    for (size_t i = 0; !cycle && i < inner.list.count; i++)
        hash =
            mix_value(hash, field->shape, (const unsigned char *)inner.list.address + i * field->shape->size, &inner);
    return hash;
}

/* An entity without a family adds nothing, whether or not the world has ever had one. */
static uint64_t mix_family(uint64_t hash, const HasaWorld *world, uint32_t index)
{
    if (!hasa_parent_index(world, index))
        return hash;
    const HasaKin *kin = hasa_kin(world, index);
    return mix(mix(hash, (uint64_t)kin->parent << 32 | kin->next), kin->name);
}

static uint64_t entity_hash(const HasaWorld *world, HasaRow row)
{
    const HasaSchema *schema = world->head.schema;
    const HasaTable *table = row.chunk->table;
    uint64_t tag = *hasa_tag(row), bit = hasa_bit(row);
    uint64_t hash = mix(mix(mix(0, hasa_handle(tag).bits), table->type), hasa_state_position(tag));
    hash = mix(hash, (hasa_words(row)[HASA_WORD_ASLEEP] & bit) != 0);
    for (size_t i = 0; i < table->info->condition_count; i++)
        hash = mix(hash, hasa_conditions(row)->grants[i]);
    hash = mix_value(hash, schema->common.shape, hasa_row_common(row, schema->common.size), NULL);
    for (size_t part = 0; part < table->part_count; part++) {
        const HasaMember *member = &table->members[part];
        HasaTrait component = hasa_component_of(row, member);
        hash = mix(hash, (uint64_t)component << 1 | ((hasa_disabled_words(row)[part] & bit) != 0));
        if (component)
            hash = mix_value(hash, schema->components[component].shape, hasa_cell(row, member->column), NULL);
    }
    return mix_family(hash, world, hasa_index(tag));
}

uint64_t hasa_world_hash(const HasaWorld *world)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < world->chunk_count; i++)
        for (HasaRow row = {world->chunks[i], 0}; row.number < row.chunk->capacity; row.number++)
            if (*hasa_tag(row) & HASA_TAG_LIVE)
                sum += entity_hash(world, row);
    return mix(mix_value(0, world->head.schema->globals.shape, world->head.globals, NULL), sum);
}
