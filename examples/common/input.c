#include "input.h"

#include <SDL2/SDL_events.h>

static int key_of(SDL_Keycode code)
{
    switch (code) {
    case SDLK_LEFT:
        return KEY_LEFT;
    case SDLK_RIGHT:
        return KEY_RIGHT;
    case SDLK_UP:
        return KEY_UP;
    case SDLK_DOWN:
        return KEY_DOWN;
    default:
        return code > 0 && code < KEY_LEFT ? code : KEY_OTHER;
    }
}

/* The pointer that follows this finger, or else a free one, or else NULL. */
static Pointer *pointer_of(Input *input, SDL_FingerID finger)
{
    Pointer *unused = NULL;
    for (Pointer *pointer = input->pointers + 1; pointer < input->pointers + POINTER_COUNT; pointer++) {
        if (pointer->button.held && pointer->finger == finger)
            return pointer;
        if (!unused && !is_down(pointer->button))
            unused = pointer;
    }
    return unused;
}

static void take_finger(Input *input, const SDL_TouchFingerEvent *event)
{
    Pointer *pointer = pointer_of(input, event->fingerId);
    if (!pointer)
        return;
    pointer->finger = event->fingerId;
    pointer->at = (Point){event->x * CANVAS_WIDTH, event->y * CANVAS_HEIGHT};
    switch_set(&pointer->button, event->type != SDL_FINGERUP);
}

void input_take(Input *input, const SDL_Event *event)
{
    Pointer *mouse = &input->pointers[0];
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        switch_set(&input->keys[key_of(event->key.keysym.sym)], event->type == SDL_KEYDOWN);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        mouse->at = (Point){(float)event->button.x, (float)event->button.y};
        switch_set(&mouse->button, event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_MOUSEMOTION:
        if (mouse->button.held)
            mouse->at = (Point){(float)event->motion.x, (float)event->motion.y};
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        take_finger(input, &event->tfinger);
        break;
    default:
        break;
    }
}

void input_end_frame(Input *input)
{
    for (int key = 0; key < KEY_COUNT; key++)
        input->keys[key].pressed = false;
    for (int i = 0; i < POINTER_COUNT; i++)
        input->pointers[i].button.pressed = false;
}

bool input_any_key(const Input *input)
{
    for (int key = 0; key < KEY_COUNT; key++) {
        if (key != KEY_ESCAPE && is_down(input->keys[key]))
            return true;
    }
    return false;
}
