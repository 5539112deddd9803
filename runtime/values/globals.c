/* Resets the globals. It reaches containers only through the world, so that a schema without any links none. */
#include "core/addon.h"
#include "values/fields.h"

static void copy_all_but_opaque(const HasaShape *shape, unsigned char *to, const unsigned char *from)
{
    for (HasaFieldIter it = hasa_fields(shape, NULL, HASA_ALL_FIELDS); hasa_field_next(&it);) {
        const HasaField *field = it.field;
        size_t size = hasa_field_size(field);
        if (field->list || field->buffer || !(hasa_field_holds(field) & HASA_HOLDS_OPAQUE))
            memcpy(to + field->offset, from + field->offset, size);
        else if (field->shape->kind == HASA_KIND_STRUCT)
            for (size_t at = field->offset; at < field->offset + size; at += field->shape->size)
                copy_all_but_opaque(field->shape, to + at, from + at);
    }
}

HasaResult hasa_globals_reset(HasaWorld *world)
{
    const char *call = "globals_reset";
    const HasaStructInfo *globals = &world->head.schema->globals;
    if (hasa_is_parallel(world))
        return hasa_fail(world, HASA_BAD_CALL, "%s cannot be called in a parallel method", call);
    if (!(globals->shape->holds & HASA_HOLDS_OWNED)) {
        copy_all_but_opaque(globals->shape, world->head.globals, globals->defaults);
        return HASA_OK;
    }
    unsigned char *fresh = hasa_allocate(world, globals->size);
    if (!fresh)
        return hasa_fail(world, HASA_NO_MEMORY, "%s: there is no memory for the new globals", call);
    memcpy(fresh, globals->defaults, globals->size);
    HasaResult result = world->containers->own(world, globals->shape, fresh, call);
    if (result == HASA_OK) {
        world->containers->lift(world, globals->shape, fresh);
        world->containers->release(world, globals->shape, world->head.globals);
        copy_all_but_opaque(globals->shape, world->head.globals, fresh);
        world->containers->land(world, globals->shape, world->head.globals);
    }
    hasa_release(world, fresh, globals->size);
    return result;
}
