#include "values/shared_memory.h"

void hasa_drop_keepsake(HasaKeepsake *keepsake)
{
    if (--keepsake->holders == 0)
        keepsake->dispose(keepsake);
}

static void remove_hold(HasaWorld *world, HasaHold **place)
{
    HasaHold *hold = *place;
    *place = hold->next;
    hasa_drop_keepsake(hold->keepsake);
    hasa_release(world, hold, sizeof *hold);
}

void hasa_let_go_since(HasaWorld *world, const HasaHold *mark)
{
    while (world->holds != mark)
        remove_hold(world, &world->holds);
}

static void let_all_go(HasaWorld *world)
{
    hasa_let_go_since(world, NULL);
}

static bool add_hold(HasaWorld *world, HasaKeepsake *keepsake, bool borrowed)
{
    HasaHold *hold = hasa_allocate(world, sizeof *hold);
    if (!hold)
        return false;
    *hold = (HasaHold){keepsake, borrowed, world->holds};
    keepsake->holders++;
    world->holds = hold;
    world->on_free = let_all_go;
    return true;
}

bool hasa_hold(HasaWorld *world, HasaKeepsake *keepsake)
{
    return add_hold(world, keepsake, false);
}

bool hasa_borrow(HasaWorld *world, HasaKeepsake *keepsake)
{
    for (const HasaHold *hold = world->holds; hold; hold = hold->next)
        if (hold->keepsake == keepsake)
            return true;
    return add_hold(world, keepsake, true);
}

HasaKeepsake *hasa_held(const HasaWorld *world, HasaDispose kind)
{
    for (const HasaHold *hold = world->holds; hold; hold = hold->next)
        if (!hold->borrowed && hold->keepsake->dispose == kind)
            return hold->keepsake;
    return NULL;
}

void hasa_let_go(HasaWorld *world, HasaDispose kind, const HasaKeepsake *spared)
{
    for (HasaHold **place = &world->holds; *place;) {
        if ((*place)->keepsake->dispose == kind && (*place)->keepsake != spared)
            remove_hold(world, place);
        else
            place = &(*place)->next;
    }
}
