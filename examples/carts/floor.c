/* The floor, which lays its own tiles. */
#include "game.h"

bool carts_tiling_on_create(CartsTiling *tiling, const CartsSelf *self)
{
    (void)tiling;
    if (hasa_is_restoring(self->world))
        return true;
    double side = carts_tiling_props(self)->side;
    cpVect size = self->common->size;
    cpVect corner = cpvsub(self->common->pos, cpvmult(size, 0.5));
    CartsFloorTileDef def = carts_floor_tile_defaults(self->world);
    def.common.size = cpv(side, side);
    for (int row = 0; row * side < size.y; row++) {
        for (int column = 0; column * side < size.x; column++) {
            def.common.pos = cpvadd(corner, cpvmult(cpv(column + 0.5, row + 0.5), side));
            if (hasa_set_parent(self->world, carts_floor_tile_new(self->world, &def), self->entity) != HASA_OK)
                return false;
        }
    }
    return true;
}

/* It owns nothing. Having the hook lets its entity stay through a restore. */
void carts_tiling_on_restore(CartsTiling *tiling, const CartsSelf *self)
{
    (void)tiling;
    (void)self;
}
