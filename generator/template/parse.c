#include "template/parse.h"

#include <string.h>

enum { LONGEST_DELIMITER = 32 };

typedef struct Tag {
    char sigil; /* one of #^/>&{!=, or 0 for a variable */
    Span span;
    Span content;
} Tag;

typedef struct Parser {
    Diagnostics *diagnostics;
    Template *parsed;
    const char *begin, *at, *end;
    Span open, close;
    size_t sections[TEMPLATE_MAX_DEPTH]; /* the tokens of those that are open */
    size_t depth;
} Parser;

static Span between(const char *start, const char *end)
{
    return (Span){.start = start, .length = (size_t)(end - start)};
}

static const char *end_of(Span span)
{
    return span.start + span.length;
}

static bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

static bool is_space(char character)
{
    return is_blank(character) || character == '\n' || character == '\r';
}

static Span trim(Span span)
{
    while (span.length && is_space(span.start[0]))
        span = between(span.start + 1, end_of(span));
    while (span.length && is_space(span.start[span.length - 1]))
        span.length--;
    return span;
}

static Span first_word(Span span)
{
    size_t length = 0;
    while (length < span.length && !is_space(span.start[length]))
        length++;
    return (Span){.start = span.start, .length = length};
}

static const char *find(const char *from, const char *end, Span wanted)
{
    while ((size_t)(end - from) >= wanted.length) {
        from = memchr(from, wanted.start[0], (size_t)(end - from) - wanted.length + 1);
        if (!from || memcmp(from, wanted.start, wanted.length) == 0)
            return from;
        from++;
    }
    return NULL;
}

static bool starts_code_point(char byte)
{
    return ((unsigned char)byte & 0xC0) != 0x80;
}

Location hasa_template_locate(const Template *parsed, Span span)
{
    Location at = {.source = &parsed->source, .line = 1, .column = 1};
    for (const char *byte = parsed->source.text; byte < span.start; byte++) {
        at.line += *byte == '\n';
        at.column = *byte == '\n' ? 1 : at.column + starts_code_point(*byte);
    }
    for (size_t i = 0; i < span.length && span.start[i] != '\n'; i++)
        at.width += starts_code_point(span.start[i]);
    return at;
}

static Location locate(const Parser *parser, Span span)
{
    return hasa_template_locate(parser->parsed, span);
}

static char *copy(const Parser *parser, Span span)
{
    return hasa_arena_copy(parser->diagnostics->arena, span.start, span.length);
}

static bool read_tag(const Parser *parser, const char *start, Tag *tag)
{
    static const char sigils[] = "#^/>&{!=";
    const char *content = start + parser->open.length;
    const char *first = content;
    while (first < parser->end && is_blank(*first))
        first++;
    *tag = (Tag){0};
    if (first < parser->end && memchr(sigils, *first, sizeof sigils - 1)) {
        tag->sigil = *first;
        content = first + 1;
    }

    char closer[LONGEST_DELIMITER + 2] = {tag->sigil == '{' ? '}' : '='};
    size_t extra = tag->sigil == '{' || tag->sigil == '=';
    memcpy(closer + extra, parser->close.start, parser->close.length);
    Span close = {.start = closer, .length = extra + parser->close.length};
    const char *stop = find(content, parser->end, close);
    if (!stop) {
        hasa_error(parser->diagnostics, locate(parser, between(start, content)), "this tag has no closing '%s'",
                   closer);
        return false;
    }
    tag->span = between(start, stop + close.length);
    tag->content = trim(between(content, stop));
    return true;
}

static bool starts_line(const Parser *parser, const char *at)
{
    return at == parser->begin || at[-1] == '\n';
}

/* Gives the tag's whole line if nothing else is on it; the line then leaves no text. */
static bool stands_alone(const Parser *parser, const Tag *tag, Span *line)
{
    if (tag->sigil == '\0' || tag->sigil == '&' || tag->sigil == '{')
        return false;
    const char *start = tag->span.start;
    while (start > parser->at && is_blank(start[-1]))
        start--;
    const char *end = end_of(tag->span);
    while (end < parser->end && is_blank(*end))
        end++;
    if (parser->end - end >= 2 && end[0] == '\r' && end[1] == '\n')
        end++;
    if (!starts_line(parser, start) || (end < parser->end && *end != '\n'))
        return false;
    *line = between(start, end < parser->end ? end + 1 : end);
    return true;
}

static Token *add_token(Parser *parser, TokenKind kind, Span span)
{
    Token *token = ARENA_PUSH(parser->diagnostics->arena, Token, parser->parsed->tokens, parser->parsed->count);
    token->kind = kind;
    token->span = span;
    return token;
}

static void add_text(Parser *parser, Span span)
{
    add_token(parser, TOKEN_TEXT, span)->starts_line = starts_line(parser, span.start);
}

static bool check_name(const Parser *parser, const Tag *tag)
{
    Span name = tag->content;
    if (name.length == 0)
        hasa_error(parser->diagnostics, locate(parser, tag->span), "this tag has no name");
    else if (first_word(name).length < name.length)
        hasa_error(parser->diagnostics, locate(parser, tag->span),
                   "this tag goes on after the name '%s'; is its closing '%s' missing?", copy(parser, first_word(name)),
                   copy(parser, parser->close));
    else if (memchr(name.start, '\0', name.length))
        hasa_error(parser->diagnostics, locate(parser, tag->span), "this tag has a NUL byte in its name");
    else
        return true;
    return false;
}

static bool add_named(Parser *parser, TokenKind kind, const Tag *tag)
{
    Token *token = add_token(parser, kind, tag->span);
    token->name = copy(parser, tag->content);
    if (strcmp(token->name, ".") == 0)
        return true;
    for (char *name = copy(parser, tag->content); name;) {
        char *dot = strchr(name, '.');
        if (dot)
            *dot = '\0';
        if (*name == '\0') {
            hasa_error(parser->diagnostics, locate(parser, tag->span), "'%s' needs a name on each side of every dot",
                       token->name);
            return false;
        }
        *ARENA_PUSH(parser->diagnostics->arena, Key, token->keys, token->key_count) =
            (Key){.name = name, .is_first = strcmp(name, "first") == 0, .is_last = strcmp(name, "last") == 0};
        name = dot ? dot + 1 : NULL;
    }
    return true;
}

static bool open_section(Parser *parser, TokenKind kind, const Tag *tag)
{
    if (parser->depth == TEMPLATE_MAX_DEPTH) {
        hasa_error(parser->diagnostics, locate(parser, tag->span), "section '%s' is nested more than %d deep",
                   copy(parser, tag->content), TEMPLATE_MAX_DEPTH);
        return false;
    }
    parser->sections[parser->depth++] = parser->parsed->count;
    return add_named(parser, kind, tag);
}

static bool close_section(Parser *parser, const Tag *tag)
{
    const char *name = copy(parser, tag->content);
    if (parser->depth == 0) {
        hasa_error(parser->diagnostics, locate(parser, tag->span), "section '%s' is closed, but is not open", name);
        return false;
    }
    size_t position = parser->sections[--parser->depth];
    Token *section = &parser->parsed->tokens[position];
    if (strcmp(section->name, name) != 0) {
        hasa_error(parser->diagnostics, locate(parser, tag->span), "section '%s' is closed while '%s' is open", name,
                   section->name);
        hasa_note(parser->diagnostics, locate(parser, section->span), "'%s' opens here", section->name);
        return false;
    }
    section->inside = parser->parsed->count - position - 1;
    return true;
}

static bool is_delimiter(Span span)
{
    return span.length > 0 && span.length <= LONGEST_DELIMITER && first_word(span).length == span.length &&
           !memchr(span.start, '=', span.length);
}

static bool change_delimiters(Parser *parser, const Tag *tag)
{
    parser->open = first_word(tag->content);
    parser->close = trim(between(end_of(parser->open), end_of(tag->content)));
    if (is_delimiter(parser->open) && is_delimiter(parser->close))
        return true;
    hasa_error(parser->diagnostics, locate(parser, tag->span),
               "expected two delimiters, as in {{=<%% %%>=}}, each of at most %d bytes and without '='",
               LONGEST_DELIMITER);
    return false;
}

static void add_partial(Parser *parser, const Tag *tag, const Span *line)
{
    Token *token = add_token(parser, TOKEN_PARTIAL, tag->span);
    token->name = copy(parser, tag->content);
    token->starts_line = line != NULL;
    token->indent = between(line ? line->start : tag->span.start, tag->span.start);
}

/* `line` is NULL unless the tag stands alone. */
static bool add_tag(Parser *parser, const Tag *tag, const Span *line)
{
    if (tag->sigil == '!')
        return true;
    if (tag->sigil == '=')
        return change_delimiters(parser, tag);
    if (!check_name(parser, tag))
        return false;
    switch (tag->sigil) {
    case '#':
        return open_section(parser, TOKEN_SECTION, tag);
    case '^':
        return open_section(parser, TOKEN_INVERTED, tag);
    case '/':
        return close_section(parser, tag);
    case '>':
        add_partial(parser, tag, line);
        return true;
    default:
        return add_named(parser, tag->sigil ? TOKEN_UNESCAPED : TOKEN_VARIABLE, tag);
    }
}

static bool parse_through_tag(Parser *parser, const char *start)
{
    Tag tag;
    if (!read_tag(parser, start, &tag))
        return false;
    Span taken = tag.span;
    bool alone = stands_alone(parser, &tag, &taken);
    if (taken.start > parser->at)
        add_text(parser, between(parser->at, taken.start));
    /* Empty text stands for the indentation of a line that starts with a tag. */
    if (!alone && starts_line(parser, start))
        add_text(parser, between(start, start));
    parser->at = end_of(taken);
    return add_tag(parser, &tag, alone ? &taken : NULL);
}

static Span without_byte_order_mark(const TemplateFile *file)
{
    static const char mark[] = "\xEF\xBB\xBF";
    if (file->length == 0)
        return (Span){.start = ""};
    bool marked = file->length >= sizeof mark - 1 && memcmp(file->text, mark, sizeof mark - 1) == 0;
    return between(file->text + (marked ? sizeof mark - 1 : 0), file->text + file->length);
}

bool hasa_template_parse(Diagnostics *diagnostics, const TemplateFile *file, Template *parsed)
{
    Span text = without_byte_order_mark(file);
    *parsed = (Template){.source = {.path = file->name, .text = text.start, .length = text.length}};
    Parser parser = {
        .diagnostics = diagnostics,
        .parsed = parsed,
        .begin = text.start,
        .at = text.start,
        .end = end_of(text),
        .open = {.start = "{{", .length = 2},
        .close = {.start = "}}", .length = 2},
    };
    for (const char *start; (start = find(parser.at, parser.end, parser.open)) != NULL;)
        if (!parse_through_tag(&parser, start))
            return false;
    if (parser.at < parser.end)
        add_text(&parser, between(parser.at, parser.end));
    if (parser.depth == 0)
        return true;
    const Token *section = &parsed->tokens[parser.sections[parser.depth - 1]];
    hasa_error(diagnostics, locate(&parser, section->span), "section '%s' is never closed", section->name);
    return false;
}
