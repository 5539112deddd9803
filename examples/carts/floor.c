/* The floor, which lays its own tiles. */
#include "game.h"

bool carts_tiling_on_create(CartsTiling *tiling, const CartsSelf *self)
{
    if (hasa_is_restoring(self->world))
        return true;
    cpVect size = self->common->size;
    cpVect corner = cpvsub(self->common->pos, cpvmult(size, 0.5));
    CartsFloorTileDef def = carts_floor_tile_defaults(self->world);
    def.common.size = cpv(tiling->side, tiling->side);
    for (int row = 0; row * tiling->side < size.y; row++) {
        for (int column = 0; column * tiling->side < size.x; column++) {
            def.common.pos = cpvadd(corner, cpvmult(cpv(column + 0.5, row + 0.5), tiling->side));
            if (hasa_set_parent(self->world, carts_floor_tile_new(self->world, &def), self->entity) != HASA_OK)
                return false;
        }
    }
    return true;
}
