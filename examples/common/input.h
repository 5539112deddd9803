/* The keyboard, the mouse and fingers, as one frame sees them. */
#ifndef EXAMPLES_COMMON_INPUT_H
#define EXAMPLES_COMMON_INPUT_H

#include "canvas.h"

/* A key is its character, in lower case, or one of these. */
enum {
    KEY_BACKSPACE = '\b',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 27,
    KEY_LEFT = 128,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_OTHER,
    KEY_COUNT
};
enum { POINTER_COUNT = 6 };

/* `pressed` lasts one frame, so that a tap between two frames is not lost. */
typedef struct Switch {
    bool held, pressed;
} Switch;

typedef struct Pointer {
    Switch button;
    Point at;
    int64_t finger;
} Pointer;

typedef struct Input {
    Switch keys[KEY_COUNT];
    Pointer pointers[POINTER_COUNT]; /* the mouse, and then fingers */
} Input;

union SDL_Event;

static inline bool is_down(Switch it)
{
    return it.held || it.pressed;
}

static inline void switch_set(Switch *it, bool down)
{
    it->pressed = it->pressed || (down && !it->held);
    it->held = down;
}

void input_take(Input *input, const union SDL_Event *event);
void input_end_frame(Input *input);
/* Any but Escape, which quits. */
bool input_any_key(const Input *input);

#endif
