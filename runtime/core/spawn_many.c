/* Factories that make many entities at once. */
#include "core/spawn.h"

HasaResult hasa_spawn_many(HasaWorld *world, HasaType type, const void *def, size_t count, HasaEntity *entities)
{
    HasaBirth birth;
    HasaResult result = hasa_birth_begin(world, &birth, "factory");
    if (result == HASA_OK && hasa_is_type(world, type))
        result = hasa_make_room(world, type, count, birth.call);
    for (size_t i = 0; result == HASA_OK && i < count; i++) {
        HasaRow row;
        result = hasa_birth_add(world, &birth, type, def, NULL, &row);
        if (result == HASA_OK && entities)
            entities[i] = hasa_row_entity(world, row);
        if (result == HASA_OK)
            result = hasa_add_children(world, &birth, row);
    }
    bool made = result == HASA_OK;
    if (made)
        result = hasa_birth_finish(world, &birth);
    else
        hasa_birth_cancel(world, &birth);
    if (entities && (!made || result == HASA_REFUSED))
        memset(entities, 0, count * sizeof *entities);
    return result;
}
