#include "yaml/input.h"

#include "yaml/document.h"

#include <stdio.h>
#include <string.h>

/* A pair is spelled \ud83d\ude00. libyaml refuses that, so it is given \U0001F600\0, which is as long. */
enum { PAIR_LENGTH = 12, UNIT_LENGTH = 6 };

/* Stands for a character that libyaml would refuse even in a comment, or take for a line break. */
#define STAND_IN '$'

/* Follows `|` and `>` scalars, in which white space is the user's text. */
typedef struct BlockScalar {
    bool open;
    size_t least_indent;
    size_t indent; /* 0 until a line has told */
} BlockScalar;

typedef struct Preparer {
    Diagnostics *diagnostics;
    Arena *arena;
    Input input;
    Cursor cursor;
    BlockScalar block;
    bool seen_content;
    char *out;
} Preparer;

static uint32_t escaped_unit(const char *text)
{
    if (text[0] != '\\' || text[1] != 'u')
        return 0;
    uint32_t unit = 0;
    for (size_t i = 2; i < UNIT_LENGTH; i++) {
        if (hex_digit_value(text[i]) >= 16)
            return 0;
        unit = unit * 16 + hex_digit_value(text[i]);
    }
    return unit;
}

/* Whether a pair is at `text`. If so, `spelling` is what the parser gets for it. */
static bool respell_pair(const char *text, char spelling[PAIR_LENGTH + 1])
{
    uint32_t high = escaped_unit(text);
    uint32_t code = high ? hasa_utf16_join(high, escaped_unit(text + UNIT_LENGTH)) : 0;
    return code && snprintf(spelling, PAIR_LENGTH + 1, "\\U%08X\\0", (unsigned)code) == PAIR_LENGTH;
}

static bool upsets_parser(Character character)
{
    uint32_t code = character.code;
    if (code < ' ')
        return code != '\t' && code != '\n';
    return (code >= 0x7F && code <= 0x9F) || code == 0x2028 || code == 0x2029 || code == 0xFFFE || code == 0xFFFF;
}

/* False after reporting a byte that is not UTF-8 text. Sets `needs_patches` if libyaml cannot have the source as it is.
 */
static bool inspect(Diagnostics *diagnostics, const Source *source, bool *needs_patches)
{
    char spelling[PAIR_LENGTH + 1];
    const char *end = source->text + source->length;
    for (const char *next = source->text; next < end; next++) {
        unsigned char byte = (unsigned char)*next;
        if ((byte >= ' ' && byte <= '~' && byte != '\\') || byte == '\n')
            continue;
        Character character = hasa_utf8_decode(next, (size_t)(end - next));
        if (character.stray || byte == 0) {
            hasa_error(diagnostics, hasa_cursor_locate(&(Cursor){.source = source}, (size_t)(next - source->text)),
                       "the byte 0x%02X is not UTF-8 text; save the file as UTF-8", byte);
            return false;
        }
        *needs_patches = *needs_patches || byte == '\t' || upsets_parser(character) ||
                         hasa_character_is_odd_space(character) || respell_pair(next, spelling);
        next += character.size - 1;
    }
    return true;
}

bool hasa_check_utf8(Diagnostics *diagnostics, const Source *source)
{
    return inspect(diagnostics, source, &(bool){true});
}

static Location locate(Preparer *preparer, const char *place)
{
    return hasa_cursor_locate(&preparer->cursor, (size_t)(place - preparer->input.source->text));
}

static void add_patch(Preparer *preparer, const char *place, bool is_pair)
{
    Location at = locate(preparer, place);
    Patch patch = {at.line, at.column, (uint32_t)preparer->cursor.offset, is_pair};
    *ARENA_PUSH(preparer->arena, Patch, preparer->input.patches, preparer->input.patch_count) = patch;
}

static void put(Preparer *preparer, const char *bytes, size_t length)
{
    memcpy(preparer->out, bytes, length);
    preparer->out += length;
}

/* One patch is enough for all of a line's faults: a comment can only follow a scalar, so if any is in one, the first
 * is. */
static void copy_content(Preparer *preparer, const char *next, const char *end)
{
    char spelling[PAIR_LENGTH + 1];
    bool faulty = false;
    while (next < end) {
        Character character = hasa_utf8_decode(next, (size_t)(end - next));
        size_t size = next[0] == '\\' && next[1] == '\\' ? 2 : character.size;
        if (upsets_parser(character)) {
            if (!faulty)
                add_patch(preparer, next, false);
            faulty = true;
            *preparer->out++ = STAND_IN;
        } else if (respell_pair(next, spelling)) {
            add_patch(preparer, next, true);
            size = PAIR_LENGTH;
            put(preparer, spelling, size);
        } else {
            put(preparer, next, size);
        }
        next += size;
    }
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static void look_for_block_header(BlockScalar *block, const char *line, const char *end)
{
    size_t indent = strspn(line, " ");
    for (const char *next = line + indent; next < end; next++) {
        if (next > line && !is_blank(next[-1]))
            continue;
        if (*next == '#')
            return;
        if (*next != '|' && *next != '>')
            continue;
        const char *rest = next + 1 + strspn(next + 1, "+-123456789");
        rest += strspn(rest, " \t");
        if (rest == end || *rest == '#')
            *block = (BlockScalar){.open = true, .least_indent = indent + 1};
    }
}

static bool continues_block(BlockScalar *block, const char *line, const char *end)
{
    if (!block->open)
        return false;
    size_t spaces = strspn(line, " ");
    bool deep_enough = spaces >= (block->indent ? block->indent : block->least_indent);
    if (line + strspn(line, " \t") == end)
        return deep_enough && block->indent;
    if (deep_enough && !block->indent)
        block->indent = spaces;
    block->open = deep_enough;
    return deep_enough;
}

/* Copies a line's indentation, with spaces for whatever stands in for them harmlessly. Gives what follows it. */
static const char *copy_indentation(Preparer *preparer, const char *line, const char *end)
{
    const char *content = line;
    const char *odd = NULL;
    size_t columns = 0;
    for (; content < end; columns++) {
        Character character = hasa_utf8_decode(content, (size_t)(end - content));
        if (!is_blank(*content) && !hasa_character_is_odd_space(character))
            break;
        if (!odd && !is_blank(*content))
            odd = content;
        content += character.size;
    }
    bool has_content = content < end && *content != '#';
    bool opens_json = !preparer->seen_content && (*content == '{' || *content == '[');
    preparer->seen_content = preparer->seen_content || has_content;
    if (has_content && !odd && !opens_json)
        return line;
    if (has_content && odd && !hasa_diagnostics_full(preparer->diagnostics)) {
        const char *name = hasa_character_name(preparer->arena, hasa_utf8_decode(odd, (size_t)(end - odd)));
        hasa_error(preparer->diagnostics, locate(preparer, odd), "this line is indented with %s; use plain spaces",
                   name);
    }
    memset(preparer->out, ' ', columns);
    preparer->out += columns;
    return content;
}

/* libyaml refuses a tab after the dash of an item. */
static const char *copy_dashes(Preparer *preparer, const char *next)
{
    const char *dash = next + strspn(next, " ");
    for (; dash[0] == '-' && is_blank(dash[1]); dash += 1 + strspn(dash + 1, " \t"))
        for (const char *end = dash + 1 + strspn(dash + 1, " \t"); next < end; next++)
            *preparer->out++ = *next == '-' ? '-' : ' ';
    return next;
}

/* libyaml compares each of these directives with all before it. */
static bool has_few_tag_directives(Diagnostics *diagnostics, const Source *source)
{
    enum { MOST_DIRECTIVES = 100 };
    size_t count = 0;
    for (const char *sign = strchr(source->text, '%'); sign; sign = strchr(sign + 1, '%')) {
        bool is_directive = (sign == source->text || sign[-1] == '\n') && strncmp(sign, "%TAG", strlen("%TAG")) == 0;
        if (is_directive && ++count > MOST_DIRECTIVES) {
            hasa_error(diagnostics, hasa_cursor_locate(&(Cursor){.source = source}, (size_t)(sign - source->text)),
                       "more than %d lines start with %%TAG, which is the limit", MOST_DIRECTIVES);
            return false;
        }
    }
    return true;
}

Input hasa_input_prepare(Diagnostics *diagnostics, Arena *arena, const Source *source)
{
    Input input = {.source = source, .text = source->text, .length = source->length};
    bool needs_patches = false;
    if (!inspect(diagnostics, source, &needs_patches) || !has_few_tag_directives(diagnostics, source))
        return (Input){.source = source};
    if (!needs_patches)
        return input;
    char *text = ARENA_ARRAY(arena, char, source->length + 1);
    Preparer preparer = {
        .diagnostics = diagnostics, .arena = arena, .input = input, .cursor = {.source = source}, .out = text};
    const char *last = source->text + source->length;
    for (const char *line = source->text; line < last;) {
        const char *end = memchr(line, '\n', (size_t)(last - line));
        end = end ? end : last;
        if (!continues_block(&preparer.block, line, end)) {
            look_for_block_header(&preparer.block, line, end);
            line = copy_dashes(&preparer, copy_indentation(&preparer, line, end));
        }
        end += end < last;
        copy_content(&preparer, line, end);
        line = end;
    }
    preparer.input.text = text;
    preparer.input.length = (size_t)(preparer.out - text);
    return preparer.input;
}

void hasa_input_report(Diagnostics *diagnostics, const Input *input, const Patch *patch)
{
    Location at = {input->source, patch->line, patch->column, 1};
    Character character = hasa_utf8_decode(input->source->text + patch->offset, input->source->length - patch->offset);
    const char *name = hasa_character_name(diagnostics->arena, character);
    hasa_error(diagnostics, at, "%s is not allowed here; remove it, or write \\u%04X in double quotes", name,
               (unsigned)character.code);
}

/* Drops the NUL after each four-byte character, up to `count` of them. */
static size_t drop_padding(size_t count, char *text, size_t length)
{
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        if (!text[i] && count && kept >= UTF8_LONGEST && (unsigned char)text[kept - UTF8_LONGEST] >= 0xF0)
            count--;
        else
            text[kept++] = text[i];
    }
    text[kept] = '\0';
    return kept;
}

size_t hasa_input_restore_pairs(const Input *input, const Patch *pairs, size_t count, bool double_quoted, char *text,
                                size_t length)
{
    if (double_quoted)
        return drop_padding(count, text, length);
    char spelling[PAIR_LENGTH + 1];
    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        const char *original = input->source->text + pairs[i].offset;
        if (!respell_pair(original, spelling))
            continue;
        while (at + PAIR_LENGTH <= length && memcmp(text + at, spelling, PAIR_LENGTH) != 0)
            at++;
        if (at + PAIR_LENGTH <= length)
            memcpy(text + at, original, PAIR_LENGTH);
    }
    return length;
}
