/* Reporting the program's mistakes, and refusing changes at the wrong time. */
#include "core/rows.h"

#include <stdarg.h>
#include <stdio.h>

HasaResult hasa_fail(HasaWorld *world, HasaResult result, const char *format, ...)
{
    char message[HASA_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(message, sizeof message, format, arguments) + 1;
    va_end(arguments);

    HasaJobErrors *kept = world->job_errors;
    if (!kept) {
        char *whole = size > sizeof message && !hasa_is_parallel(world) ? hasa_allocate(world, size) : NULL;
        va_start(arguments, format);
        if (whole)
            (void)vsnprintf(whole, size, format, arguments);
        va_end(arguments);
        world->reporter.on_error(world->reporter.user, result, whole ? whole : message);
        hasa_release(world, whole, size);
    } else if (kept->count++ == 0) {
        kept->result = result;
        memcpy(kept->message, message, strlen(message) + 1);
    }
    return result;
}

HasaResult hasa_fail_unknown(HasaWorld *world, const char *call, const HasaTypeInfo *type, const char *kind,
                             HasaNames names, uint16_t number)
{
    if (number < names.count)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: %s has no %s '%s'", call, type->name, kind,
                         names.items[number]);
    return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: %s has no %s with the number %u", call, type->name, kind,
                     (unsigned)number);
}

HasaResult hasa_fail_no_type(HasaWorld *world, HasaType type, const char *call)
{
    return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: no entity type has the number %u", call, (unsigned)type);
}

HasaResult hasa_fail_crossed(HasaWorld *world, const char *call)
{
    world->modes |= HASA_MODE_CROSSED;
    world->head.departure = NULL;
    return hasa_fail(world, HASA_BAD_CALL,
                     "%s: an exception or longjmp has left a method or hook, so this world can no longer be used; "
                     "catch it before it leaves",
                     call);
}

static HasaResult permit_in_parallel(HasaWorld *world, const HasaEntity *entity, HasaChange change, const char *call)
{
    if (!world->job_errors)
        return hasa_fail(world, HASA_BAD_CALL, "%s: a parallel method must reach its world through self->world", call);
    if (entity && hasa_is_null(*entity))
        return HASA_STALE;
    bool own = entity && hasa_same(*entity, world->head.visited);
    if (own && (change == HASA_CHANGE_STATE || change == HASA_CHANGE_DESTROY))
        return HASA_OK;
    return hasa_fail(world, HASA_BAD_CALL, "%s: a parallel method may only set its own entity's state or destroy it",
                     call);
}

HasaResult hasa_permit(HasaWorld *world, const HasaEntity *entity, HasaChange change, const char *call)
{
    if (world->modes & HASA_MODE_CROSSED)
        return hasa_fail_crossed(world, call);
    if (world->modes & HASA_MODE_PARALLEL) {
        HasaResult result = permit_in_parallel(world, entity, change, call);
        if (result != HASA_OK)
            return result;
    }
    const HasaChunk *chunk = entity ? hasa_find_living(world, *entity).chunk : NULL;
    if (entity && (!chunk || hasa_stays(world, hasa_index(*entity))))
        return HASA_STALE;
    if (world->modes & HASA_MODE_FIXED)
        return hasa_fail(world, HASA_BAD_CALL,
                         "%s: a hook cannot change a world that is being %s; test hasa_is_restoring first", call,
                         world->reason == HASA_REASON_COMPACT ? "compacted" : "restored");
    if (world->modes & HASA_MODE_CLOSING && change == HASA_CHANGE_BUILD)
        return hasa_fail(world, HASA_BAD_CALL, "%s: nothing can be made while the world is cleared or freed", call);
    if (world->modes & HASA_MODE_FROZEN && change != HASA_CHANGE_DESTROY) {
        world->ran_away = true;
        return hasa_fail(world, HASA_RUNAWAY, "%s: hooks keep changing %s, and it does not settle", call,
                         chunk ? chunk->table->info->name : "the world");
    }
    return HASA_OK;
}

HasaResult hasa_permit_outermost(HasaWorld *world, const char *call)
{
    if (!hasa_may_refuse(world) && world->head.depth == world->scopes)
        return HASA_OK;
    if (world->modes & HASA_MODE_CROSSED)
        return hasa_fail_crossed(world, call);
    return hasa_fail(world, HASA_BAD_CALL,
                     "%s cannot be called from a method or hook, or after an exception or longjmp has left one", call);
}

HasaResult hasa_permit_settled(HasaWorld *world, const char *call)
{
    HasaResult result = hasa_permit_outermost(world, call);
    if (result == HASA_OK && world->scopes)
        return hasa_fail(world, HASA_BAD_CALL, "%s cannot be called in a defer scope", call);
    return result;
}

HasaResult hasa_find_to_change(HasaWorld *world, HasaEntity entity, HasaChange change, const char *call, HasaRow *row)
{
    if (hasa_may_refuse(world)) {
        HasaResult result = hasa_permit(world, &entity, change, call);
        if (result != HASA_OK)
            return result;
    }
    *row = hasa_find_living(world, entity);
    return HASA_LIKELY(row->chunk) ? HASA_OK : HASA_STALE;
}
