/* A button on the screen, which fires some of a cart's thrusters while it is held. */
#include "game.h"

static void set_throttle(HasaWorld *world, HasaEntity cart, HasaPart part, double throttle)
{
    CartsThruster *thruster = carts_thruster_at(world, cart, part);
    if (thruster)
        thruster->throttle = throttle;
}

bool carts_button_on_touch(CartsButton *button, const CartsSelf *self, CartsVect at)
{
    if (!cpvnear(at, self->common->pos, self->common->size.x / 2))
        return false;
    for (size_t i = 0; i < button->thrusters.count; i++)
        set_throttle(self->world, button->cart, button->thrusters.items[i], 1);
    button->model->glow = 0.05;
    return true;
}

void carts_button_on_tick(CartsButton *button, const CartsSelf *self, double dt)
{
    (void)self;
    button->model->glow = fmax(button->model->glow - dt, 0);
}

static void apply_pointer(HasaWorld *world, const Pointer *pointer)
{
    for (CartsButtonIter it = carts_button_iter(world); carts_button_next(&it);) {
        if (carts_touchable_touch(world, it.entity, cpv(pointer->at.x, pointer->at.y)))
            carts_globals(world)->tally.presses += pointer->button.pressed;
    }
}

/* The right rocket turns a cart to the left. */
void controls_apply(HasaWorld *world, HasaEntity cart, const Input *input)
{
    bool to_left = is_down(input->keys[KEY_LEFT]) || is_down(input->keys['a']);
    bool to_right = is_down(input->keys[KEY_RIGHT]) || is_down(input->keys['d']);
    bool ahead = is_down(input->keys[KEY_UP]) || is_down(input->keys['w']);
    set_throttle(world, cart, CARTS_PART_LEFT, to_right || (ahead && !to_left));
    set_throttle(world, cart, CARTS_PART_RIGHT, to_left || (ahead && !to_right));
    for (int i = 0; i < POINTER_COUNT; i++) {
        if (is_down(input->pointers[i].button))
            apply_pointer(world, &input->pointers[i]);
    }
}
