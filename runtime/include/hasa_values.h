/* Text, buffers and maps: values that change in size while a game runs. Each belongs to the field that it lies in, in a
 * component, the common fields or the globals, and goes when that field does.
 *
 * C assignment does not copy one. A field that was assigned is reported by name, as HASA_BAD_CALL, by whatever meets
 * it, and hasa_text_set or `_assign` mends it. A def or a struct on the stack owns nothing: give it hasa_text("Ada"),
 * or set its `items` and `count`, and the factory, plug or morph copies them.
 *
 * A call that fails changes nothing. Its arguments may point into the value that it changes. A parallel method is
 * refused all of them. */
#ifndef HASA_VALUES_H
#define HASA_VALUES_H

#include "hasa_storage.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct HasaText {
    const char *chars; /* never NULL, and ends in a NUL */
    size_t length;
    uintptr_t hasa_key;
} HasaText;

/* A text for a def. It borrows `chars` until the def is used. NULL is the empty text. */
static inline HasaText hasa_text(const char *chars)
{
    HasaText text = {chars ? chars : "", chars ? strlen(chars) : 0, 0};
    return text;
}

/* Copies `chars` into a field. NULL is the empty text. */
HasaResult hasa_text_set(HasaWorld *world, HasaText *text, const char *chars);
/* The same with what printf would print. */
HasaResult hasa_text_format(HasaWorld *world, HasaText *text, const char *format, ...) HASA_PRINTF(3, 4);
/* Exchanges the contents of two fields, without copying. */
HasaResult hasa_text_swap(HasaWorld *world, HasaText *a, HasaText *b);

/* ---- From here on, for generated code and the runtime only ---- */

/* The layout of every text, buffer and map. A map is a buffer of {key, value} structs, sorted by key. The typed structs
 * are only ever read and written as this one through memcpy, so `field` below is the address of any of them. */
typedef struct HasaBuffer {
    void *items;
    size_t count;
    uintptr_t key; /* the sum of the field's address, `items` and the world's key; 0 in a def */
} HasaBuffer;

/* What lies just before the items of a field. */
typedef struct HasaBlockHead {
    const void *field; /* that owns them */
    size_t capacity;   /* in items, or a text's chars without their NUL; 0 only where empty fields point */
} HasaBlockHead;

/* A call on a buffer or map. */
typedef struct HasaBufferCall {
    HasaWorld *world;
    void *field;
    const HasaShape *item;
    const char *name; /* of the generated function */
} HasaBufferCall;

static inline HasaBufferCall hasa_buffer_call(HasaWorld *world, void *field, const HasaShape *item, const char *name)
{
    HasaBufferCall call = {world, field, item, name};
    return call;
}

/* Whether a field is intact and can take one more item where it is. False also in a parallel job, whose view of the
 * world has another key. It uses masks, not branches, so that a compiler can take most of it out of a loop. */
HASA_ALWAYS_INLINE bool hasa_buffer_has_room(const HasaWorld *world, const void *field, const void *items, size_t count,
                                             uintptr_t key)
{
    static const HasaBlockHead unowned = {NULL, 0};
    const uintptr_t right_key = (uintptr_t)field + hasa_head(world)->container_key + (uintptr_t)items;
    const uintptr_t trusted = 0 - (uintptr_t)(key == right_key), own_head = (uintptr_t)items - sizeof unowned;
    const HasaBlockHead *head = (const HasaBlockHead *)((own_head & trusted) | ((uintptr_t)&unowned & ~trusted));
    return count < (head->capacity & (0 - (size_t)(head->field == field)));
}

/* For one more item, which the caller then stores and counts. */
HASA_COLD HasaResult hasa_buffer_make_room(HasaBufferCall call);
HasaResult hasa_buffer_insert(HasaBufferCall call, size_t index, const void *item);
HasaResult hasa_buffer_remove(HasaBufferCall call, size_t index);
HasaResult hasa_buffer_resize(HasaBufferCall call, size_t count);
HasaResult hasa_buffer_assign(HasaBufferCall call, const void *items, size_t count);
HasaResult hasa_buffer_swap(HasaBufferCall call, void *other);

HasaResult hasa_map_put(HasaBufferCall call, const void *item);
HasaResult hasa_map_erase(HasaBufferCall call, const void *key);
HasaResult hasa_map_assign(HasaBufferCall call, const void *items, size_t count);

/* Gives every global its default, as last tuned. C pointers and C types with `local: true` are left alone. */
HasaResult hasa_globals_reset(HasaWorld *world);

extern const HasaAddon hasa_containers_addon;

#ifdef __cplusplus
}
#endif

#endif
