#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8, SMALLEST_BLOCK = 16 * 1024, LARGEST_BLOCK = 1024 * 1024, FIRST_CAPACITY = 4 };

struct ArenaBlock {
    ArenaBlock *previous;
    size_t size;
};

_Noreturn void hasa_arena_fail(const Arena *arena)
{
    if (arena->on_failure)
        longjmp(*arena->on_failure, 1);
    abort();
}

static char *add_block(Arena *arena, size_t room)
{
    size_t size = sizeof(ArenaBlock) + room;
    arena->is_over_limit = arena->limit && (size > arena->limit || arena->total > arena->limit - size);
    if (arena->is_over_limit)
        hasa_arena_fail(arena);
    ArenaBlock *block = arena->allocate ? arena->allocate(arena->user, size, ALIGNMENT) : calloc(1, size);
    if (!block)
        hasa_arena_fail(arena);
    if (arena->allocate)
        memset(block, 0, size);
    *block = (ArenaBlock){.previous = arena->blocks, .size = size};
    arena->blocks = block;
    arena->total += size;
    return (char *)(block + 1);
}

void *hasa_arena_allocate(Arena *arena, size_t count, size_t size)
{
    if (count > 1 && size > SIZE_MAX / 2 / count)
        hasa_arena_fail(arena);
    size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > arena->room || !arena->next) {
        size_t room = arena->block_size ? 2 * arena->block_size : SMALLEST_BLOCK;
        if (room > LARGEST_BLOCK)
            room = LARGEST_BLOCK;
        if (bytes > room / 4)
            return add_block(arena, bytes);
        arena->next = add_block(arena, room);
        arena->room = arena->block_size = room;
    }
    char *memory = arena->next;
    arena->next += bytes;
    arena->room -= bytes;
    return memory;
}

void *hasa_arena_grow(Arena *arena, void *items, size_t count, size_t size)
{
    if (count == 0)
        return hasa_arena_allocate(arena, FIRST_CAPACITY, size);
    bool full = count >= FIRST_CAPACITY && (count & (count - 1)) == 0;
    if (!full)
        return items;
    return memcpy(hasa_arena_allocate(arena, 2 * count, size), items, count * size);
}

char *hasa_arena_copy(Arena *arena, const char *text, size_t length)
{
    char *copy = hasa_arena_allocate(arena, 1, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *hasa_arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    char small[256];
    va_list first_try;
    va_copy(first_try, arguments);
    int length = vsnprintf(small, sizeof small, format, first_try);
    va_end(first_try);
    if (length < 0)
        hasa_arena_fail(arena);
    if ((size_t)length < sizeof small)
        return hasa_arena_copy(arena, small, (size_t)length);
    char *text = hasa_arena_allocate(arena, 1, (size_t)length + 1);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *hasa_arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = hasa_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void hasa_arena_free(Arena *arena)
{
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->previous;
        if (arena->release)
            arena->release(arena->user, block, block->size);
        else
            free(block);
    }
    arena->next = NULL;
    arena->room = 0;
    arena->block_size = 0;
    arena->total = 0;
}

void hasa_arena_clear(Arena *arena)
{
    if (!arena->next || arena->blocks->previous) {
        hasa_arena_free(arena);
        return;
    }
    arena->next = (char *)(arena->blocks + 1);
    memset(arena->next, 0, arena->block_size - arena->room);
    arena->room = arena->block_size;
}

void hasa_arena_allow(Arena *arena, size_t bytes)
{
    arena->limit = arena->total + bytes;
    arena->next = NULL;
    arena->room = arena->block_size = 0;
}

Arena hasa_arena_like(const Arena *arena)
{
    return (Arena){
        .on_failure = arena->on_failure, .allocate = arena->allocate, .release = arena->release, .user = arena->user};
}

bool hasa_arena_try(Arena *arena, void (*work)(void *context), void *context)
{
    jmp_buf *outer = arena->on_failure;
    jmp_buf here;
    if (setjmp(here)) {
        arena->on_failure = outer;
        return false;
    }
    arena->on_failure = &here;
    work(context);
    arena->on_failure = outer;
    return true;
}
