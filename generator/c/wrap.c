#include "c/spelling.h"

#include <string.h>

enum { INDENT = 4 };

typedef struct Wrapper {
    Arena *arena;
    size_t width;
    Lines lines;
    Text line; /* the one being filled, or empty */
} Wrapper;

/* Steps over one character, or one whole string or character literal. */
static const char *step(const char *at, const char *end)
{
    char quote = *at++;
    if (quote != '"' && quote != '\'')
        return at;
    while (at < end && *at != quote)
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at < end ? at + 1 : end;
}

/* The first `wanted` outside all brackets and literals, or `end`. */
static const char *find_outside(const char *at, const char *end, char wanted)
{
    for (size_t depth = 0; at < end; at = step(at, end)) {
        if (*at == wanted && depth == 0)
            return at;
        if (*at == '{' || *at == '(')
            depth++;
        else if (*at == '}' || *at == ')')
            depth--;
    }
    return end;
}

static void end_line(Wrapper *wrapper)
{
    if (wrapper->line.length == 0)
        return;
    *ARENA_PUSH(wrapper->arena, const char *, wrapper->lines.items, wrapper->lines.count) =
        hasa_arena_copy(wrapper->arena, wrapper->line.bytes, wrapper->line.length);
    wrapper->line.length = 0;
}

/* Adds to the current line if that leaves room for a comma, and else starts another. */
static void fill(Wrapper *wrapper, size_t indent, const char *start, const char *end)
{
    size_t length = (size_t)(end - start);
    if (wrapper->line.length + 1 + length + 1 > wrapper->width)
        end_line(wrapper);
    for (size_t spaces = wrapper->line.length ? 1 : indent; spaces > 0; spaces--)
        hasa_text_add_char(&wrapper->line, ' ');
    hasa_text_append(&wrapper->line, start, length);
}

static void wrap_items(Wrapper *wrapper, size_t indent, const char *start, const char *end);

static void open_up(Wrapper *wrapper, size_t indent, const char *start, const char *brace, const char *end)
{
    fill(wrapper, indent, start, brace + 1);
    end_line(wrapper);
    wrap_items(wrapper, indent + INDENT, brace + 1, end - 1);
    fill(wrapper, indent, end - 1, end);
}

/* Members and aggregates take a line each, and plain items share lines. */
static void wrap_item(Wrapper *wrapper, size_t indent, const char *start, const char *end)
{
    const char *brace = end[-1] == '}' ? find_outside(start, end, '{') : end;
    bool own_line = *start == '.' || brace < end;
    if (own_line)
        end_line(wrapper);
    if (brace < end && indent + (size_t)(end - start) + 1 > wrapper->width)
        open_up(wrapper, indent, start, brace, end);
    else
        fill(wrapper, indent, start, end);
    hasa_text_add_char(&wrapper->line, ',');
    if (own_line)
        end_line(wrapper);
}

static void wrap_items(Wrapper *wrapper, size_t indent, const char *start, const char *end)
{
    while (start < end) {
        if (*start == ' ' || *start == ',') {
            start++;
            continue;
        }
        const char *comma = find_outside(start, end, ',');
        wrap_item(wrapper, indent, start, comma);
        start = comma;
    }
    end_line(wrapper);
}

Lines hasa_c_wrap(Arena *arena, const char *initialiser, size_t width)
{
    Wrapper wrapper = {.arena = arena, .width = width, .line = {.arena = arena}};
    size_t length = strlen(initialiser);
    const char *end = initialiser + length;
    const char *brace = length > width && end[-1] == '}' ? find_outside(initialiser, end, '{') : end;
    if (brace == end) {
        const char **line = ARENA_NEW(arena, const char *);
        *line = initialiser;
        return (Lines){.items = line, .count = 1};
    }
    open_up(&wrapper, 0, initialiser, brace, end);
    end_line(&wrapper);
    return wrapper.lines;
}

Lines hasa_c_wrap_items(Arena *arena, const char *initialiser, size_t width)
{
    Wrapper wrapper = {.arena = arena, .width = width, .line = {.arena = arena}};
    wrap_items(&wrapper, 0, initialiser + 1, initialiser + strlen(initialiser) - 1);
    return wrapper.lines;
}
