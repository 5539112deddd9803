/* A model, which is on the renderer's list while it is active. */
#include "game.h"

bool carts_model_on_create(CartsModel *model, const CartsSelf *self)
{
    (void)model;
    return renderer_reserve(carts_globals(self->world)->renderer);
}

void carts_model_on_destroy(CartsModel *model, const CartsSelf *self)
{
    (void)model;
    renderer_release(carts_globals(self->world)->renderer);
}

void carts_model_on_activate(CartsModel *model, const CartsSelf *self)
{
    renderer_add(carts_globals(self->world)->renderer, (Drawing){model, carts_model_props(self), self->common});
}

void carts_model_on_deactivate(CartsModel *model, const CartsSelf *self)
{
    renderer_remove(carts_globals(self->world)->renderer, model);
}

/* The renderer reads through pointers, so it has nothing to bring in line. */
void carts_model_on_restore(CartsModel *model, const CartsSelf *self)
{
    (void)model;
    (void)self;
}
