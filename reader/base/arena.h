/* Memory that is freed all at once. Every pass allocates here, so none of them checks for NULL or frees. */
#ifndef HASA_BASE_ARENA_H
#define HASA_BASE_ARENA_H

#include "base/compiler.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

/* A zeroed Arena is ready, and takes its memory from malloc. */
typedef struct Arena {
    /* Where to jump when memory runs out. Without it the process aborts, which suits tests only. */
    jmp_buf *on_failure;
    /* Another source of memory: both or neither. */
    void *(*allocate)(void *user, size_t size, size_t align);
    void (*release)(void *user, void *memory, size_t size);
    void *user;

    size_t limit;       /* on `total`, or 0 for none. Going past it fails as running out of memory does */
    bool is_over_limit; /* tells the two apart */

    ArenaBlock *blocks;
    char *next;
    size_t room;
    size_t block_size; /* of the block that `next` is in */
    size_t total;      /* bytes held */
} Arena;

/* Zeroed memory for `count` objects, aligned for pointers, doubles and 64-bit integers. */
void *hasa_arena_allocate(Arena *arena, size_t count, size_t size);
/* Makes room for one more item in an array of `count` items that only ARENA_PUSH has filled. */
void *hasa_arena_grow(Arena *arena, void *items, size_t count, size_t size);
/* A NUL-terminated copy of `length` bytes. */
char *hasa_arena_copy(Arena *arena, const char *text, size_t length);
char *hasa_arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *hasa_arena_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Frees all of the arena's memory, and leaves it ready for more. */
void hasa_arena_free(Arena *arena);
/* The same, but may keep a block to use again. */
void hasa_arena_clear(Arena *arena);
/* Sets the limit to this many more bytes. Where it is then reached does not depend on what was allocated before. */
void hasa_arena_allow(Arena *arena, size_t bytes);
/* An empty arena with the same source of memory and the same way to fail, and no limit. */
Arena hasa_arena_like(const Arena *arena);

/* Calls `work`, and gives false if the arena ran out meanwhile. A caller that holds something outside the arena can
 * then release it, and pass the failure on with hasa_arena_fail. */
bool hasa_arena_try(Arena *arena, void (*work)(void *context), void *context);
_Noreturn void hasa_arena_fail(const Arena *arena);

#define ARENA_NEW(arena, Type) ((Type *)hasa_arena_allocate(arena, 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)hasa_arena_allocate(arena, count, sizeof(Type)))
/* Appends a zeroed item to `items`, which may move, and gives its address. Start from NULL and 0. */
#define ARENA_PUSH(arena, Type, items, count) \
    ((items) = (Type *)hasa_arena_grow(arena, (void *)(items), count, sizeof(Type)), &(items)[(count)++])

#endif
