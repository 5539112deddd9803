#include "c/spelling.h"

#include "base/unicode.h"

#include <string.h>

enum { MARGIN = 2, CLOSER = 3 }; /* columns that a line's start, and the comment's end, take */

typedef struct Comment {
    Arena *arena;
    size_t width;
    Lines lines;
    Text line;
    size_t columns;
} Comment;

/* Controls, and what reorders or breaks a line in an editor. */
static bool is_hidden(uint32_t code)
{
    return code < ' ' || (code >= 0x7F && code <= 0x9F) || code == 0x061C || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069) || code == 0xFEFF;
}

/* Adds a word so that it neither opens nor closes a comment, and gives its columns. */
static size_t add_safely(Text *out, const char *word, size_t length)
{
    size_t columns = 0;
    while (columns < length && word[columns] > '/' && word[columns] <= '~') /* most words need no more than this */
        columns++;
    hasa_text_append(out, word, columns);
    for (size_t at = columns; at < length;) {
        Character character = hasa_utf8_decode(word + at, length - at);
        uint32_t code = character.code;
        if (character.stray || is_hidden(code)) {
            const char *name = hasa_arena_format(out->arena, "<U+%04X>", character.stray ? 0xFFFDU : (unsigned)code);
            hasa_text_add(out, name);
            columns += strlen(name);
            at += character.size;
            continue;
        }
        if (at > 0 && ((code == '/' && word[at - 1] == '*') || (code == '*' && word[at - 1] == '/'))) {
            hasa_text_add_char(out, ' ');
            columns++;
        }
        hasa_text_append(out, word + at, character.size);
        columns++;
        at += character.size;
    }
    return columns;
}

static void start_line(Comment *comment, const char *margin)
{
    comment->line = (Text){.arena = comment->arena};
    hasa_text_add(&comment->line, margin);
    comment->columns = MARGIN;
}

static void keep_line(Comment *comment, bool closes)
{
    if (closes)
        hasa_text_add(&comment->line, " */");
    *ARENA_PUSH(comment->arena, const char *, comment->lines.items, comment->lines.count) = comment->line.bytes;
}

/* A backslash, or the trigraph for one, would join a line that it ends to the next. */
static bool would_splice(const Text *line)
{
    const char *end = hasa_text_string(line) + line->length;
    return (line->length >= 1 && end[-1] == '\\') || (line->length >= 3 && memcmp(end - 3, "?\?/", 3) == 0);
}

static void break_line(Comment *comment)
{
    bool closes = would_splice(&comment->line);
    keep_line(comment, closes);
    start_line(comment, closes ? "/*" : " *");
}

static void add_word(Comment *comment, const Text *word, size_t columns, bool last)
{
    size_t needed = 1 + columns + (last || would_splice(word) ? CLOSER : 0);
    if (comment->columns > MARGIN && comment->columns + needed > comment->width)
        break_line(comment);
    hasa_text_add_char(&comment->line, ' ');
    hasa_text_append(&comment->line, word->bytes, word->length);
    comment->columns += 1 + columns;
}

static bool is_space(char character)
{
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

Lines hasa_c_comment(Arena *arena, const char *text, size_t width)
{
    static const char spaces[] = " \t\r\n";
    Comment comment = {.arena = arena, .width = width};
    if (!text || text[strspn(text, spaces)] == '\0')
        return comment.lines;
    start_line(&comment, "/*");
    Text word = {.arena = arena};
    for (text += strspn(text, spaces); *text;) {
        size_t length = 0;
        while (text[length] && !is_space(text[length]))
            length++;
        const char *next = text + length;
        while (is_space(*next))
            next++;
        word.length = 0;
        size_t columns = add_safely(&word, text, length);
        add_word(&comment, &word, columns, *next == '\0');
        for (text += length; text < next; text++)
            if (*text == '\n' && *next != '\0')
                break_line(&comment);
    }
    keep_line(&comment, true);
    return comment.lines;
}
