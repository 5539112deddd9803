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

/* Where an item ends: at the first comma or closing brace outside all brackets and literals, or at `end`. With
 * `at_brace` it stops at the item's own opening brace too. */
static const char *find_end(const char *at, const char *end, bool at_brace)
{
    for (size_t depth = 0; at < end; at = step(at, end)) {
        if (depth == 0 && (*at == ',' || *at == '}' || (at_brace && *at == '{')))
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
    static const char spaces[] = "                                ";
    for (size_t left = wrapper->line.length ? 1 : indent, some; left > 0; left -= some) {
        some = left < sizeof spaces ? left : sizeof spaces - 1;
        hasa_text_append(&wrapper->line, spaces, some);
    }
    hasa_text_append(&wrapper->line, start, length);
}

static const char *wrap_items(Wrapper *wrapper, size_t indent, const char *start, const char *end);

/* Members and aggregates take a line each, and plain items share lines. An aggregate that does not fit is opened up.
 * Only a line's worth of it is read to decide that, so the time does not grow with its depth. Gives the item's end. */
static const char *wrap_item(Wrapper *wrapper, size_t indent, const char *start, const char *end)
{
    const char *stop = find_end(start, end, true);
    bool is_aggregate = stop < end && *stop == '{', own_line = *start == '.' || is_aggregate;
    if (own_line)
        end_line(wrapper);
    size_t room = wrapper->width > indent ? wrapper->width - indent : 0;
    const char *limit = (size_t)(end - start) > room ? start + room : end;
    const char *brace = stop;
    stop = is_aggregate ? find_end(start, limit, false) : stop;
    if (is_aggregate && (size_t)(stop - start) >= room) {
        fill(wrapper, indent, start, brace + 1);
        end_line(wrapper);
        start = wrap_items(wrapper, indent + INDENT, brace + 1, end);
        stop = start + 1;
    }
    fill(wrapper, indent, start, stop);
    hasa_text_add_char(&wrapper->line, ',');
    if (own_line)
        end_line(wrapper);
    return stop;
}

/* Gives the brace that closes them, or `end`. */
static const char *wrap_items(Wrapper *wrapper, size_t indent, const char *start, const char *end)
{
    while (start < end && *start != '}')
        start = *start == ' ' || *start == ',' ? start + 1 : wrap_item(wrapper, indent, start, end);
    end_line(wrapper);
    return start;
}

Lines hasa_c_wrap_items(Arena *arena, const char *initialiser, size_t width)
{
    Wrapper wrapper = {.arena = arena, .width = width, .line = {.arena = arena}};
    wrap_items(&wrapper, 0, initialiser + 1, initialiser + strlen(initialiser) - 1);
    return wrapper.lines;
}
