/* Refuses a def that was made by hand and has lost one of the schema's defaults. */
#include "hasa_content.h"

#include "core/world.h"
#include "values/fields.h"

#include <stdio.h>

/* A path to a field, which is built backwards as the search returns from it. */
typedef struct LostField {
    char text[HASA_MESSAGE_SIZE / 2];
} LostField;

static bool prefix_path(LostField *lost, const char *name, const HasaField *field, size_t item)
{
    LostField inner = *lost;
    char index[24] = "";
    if (field && field->array)
        snprintf(index, sizeof index, "[%lu]", (unsigned long)item);
    if (snprintf(lost->text, sizeof lost->text, "%s%s%s%s", name, index, *inner.text && *inner.text != '[' ? "." : "",
                 inner.text) < 0)
        *lost = inner;
    return true;
}

static bool is_all_zero(const void *address, size_t size)
{
    for (const unsigned char *byte = address; size; size--)
        if (*byte++)
            return false;
    return true;
}

static bool finds_lost_default(const HasaShape *shape, const void *given, const void *compiled, LostField *lost)
{
    if (shape->kind == HASA_KIND_STRING || shape->kind == HASA_KIND_TEXT)
        return is_all_zero(given, sizeof(const char *)) && *hasa_load_string(compiled);
    if (!hasa_has_fields(shape))
        return is_all_zero(given, shape->size) && !is_all_zero(compiled, shape->size);
    if (shape->kind == HASA_KIND_ONE_OF && hasa_reflect_choice(shape, given) != hasa_reflect_choice(shape, compiled))
        return is_all_zero(given, sizeof(int32_t)) && prefix_path(lost, "kind", NULL, 0);

    for (HasaFieldIter it = hasa_fields(shape, compiled, HASA_ALL_FIELDS); hasa_field_next(&it);) {
        const HasaField *field = it.field;
        const char *name = shape->is_array ? "" : field->name;
        HasaValues values = hasa_reflect_values(field, given);
        if (field->list || field->buffer) {
            if (values.count == 0 && it.values.count > 0)
                return prefix_path(lost, name, NULL, 0);
            continue;
        }
        for (size_t i = 0; i < values.count; i++)
            if (finds_lost_default(field->shape, hasa_item(values, i), hasa_item(it.values, i), lost))
                return prefix_path(lost, name, field, i);
    }
    return false;
}

static HasaResult check_def(HasaWorld *world, HasaType type, const void *def, bool with_common, const char *name)
{
    const HasaSchema *schema = world->head.schema->compiled;
    const HasaTypeInfo *info = &schema->types[type];
    const unsigned char *given = def, *compiled = info->defaults;
    LostField lost = {""};
    const char *member =
        with_common && finds_lost_default(schema->common.shape, given, compiled, &lost) ? "common" : NULL;
    for (const HasaPartInfo *part = info->parts; !member && part && part < info->parts + info->part_count; part++)
        if (part->def_offset && finds_lost_default(schema->components[part->component].shape, given + part->def_offset,
                                                   compiled + part->def_offset, &lost))
            member = schema->parts.items[part->name];
    if (!member)
        return HASA_OK;
    return hasa_fail(world, HASA_BAD_ARGUMENT,
                     "this def of %s has zero in %s.%s, where the schema gives another value; start it from %s, "
                     "and then set what should differ",
                     info->name, member, lost.text, name);
}

HasaResult hasa_check_def(HasaWorld *world, HasaType type, const void *def, const char *name)
{
    return check_def(world, type, def, true, name);
}

HasaEntity hasa_spawn_checked(HasaWorld *world, HasaType type, const void *def, const char *name)
{
    return hasa_check_def(world, type, def, name) == HASA_OK ? hasa_spawn(world, type, def, NULL) : (HasaEntity){0};
}

HasaResult hasa_morph_checked(HasaWorld *world, HasaEntity entity, HasaType type, const void *def, const char *name)
{
    HasaResult result = hasa_alive(world, entity) ? check_def(world, type, def, false, name) : HASA_STALE;
    return result == HASA_OK ? hasa_morph(world, entity, type, def) : result;
}
