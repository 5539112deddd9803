#include "yaml/builder.h"

#include <string.h>

/* Rewords one of libyaml's problems. */
typedef struct Wording {
    const char *problem; /* a part of it */
    const char *context; /* a part of it, or "" for any */
    bool at_context;     /* the useful place is where the construct began */
    const char *message;
} Wording;

static const Wording wordings[] = {
    {"end of stream", "quoted scalar", true, "this quote is never closed"},
    {"document indicator", "quoted scalar", true, "this quote is never closed"},
    {"unknown escape", "", false, "unknown escape in double quotes; write \\\\ for a backslash, or use single quotes"},
    {"hexdecimal number", "", false,
     "this escape lacks its hexadecimal digits; write \\\\ for a backslash, or use single quotes"},
    {"invalid Unicode character escape", "", false, "this escape is no Unicode character, nor a whole surrogate pair"},
    {"expected ',' or ']'", "", true, "this '[' is not closed, or a comma is missing in it"},
    {"expected ',' or '}'", "", true, "this '{' is not closed, or a comma is missing in it"},
    {"expected ':'", "", true, "expected 'key: value'; is the ':' missing, or the space after it?"},
    {"mapping values are not allowed", "", false,
     "unexpected ':'; line this key up with its neighbours, check that the line above has its ': ', or put text that "
     "holds ': ' in quotes"},
    {"block sequence entries are not allowed", "", false,
     "unexpected '-'; start a list on a line of its own, or put the text in quotes"},
    {"expected key", "", false, "expected a key here; check the indentation, and the quotes and brackets before it"},
    {"expected '-' indicator", "", false, "expected an item that starts with '-'; check the indentation"},
    {"expected node content", "", false, "expected a value here; look for a stray comma or bracket"},
    {"cannot start any token", "", false, "a value cannot start with this character; put it in quotes"},
    {"expected <document start>", "", false,
     "this is outside the top-level map or list; check the indentation and the brackets"},
    {"", "an alias", true,
     "'*' starts an alias, whose name has letters, digits, '_' and '-'; if this is text, put it in quotes"},
    {"", "an anchor", true,
     "'&' starts an anchor, whose name has letters, digits, '_' and '-'; if this is text, put it in quotes"},
    {"", "a tag", true,
     "YAML reads '!' as the start of a tag, so the value is missing; if it is text, put it in quotes"},
    {"", "a block scalar", false,
     "'|' and '>' start a text on the lines below; if this one is text itself, put it in quotes"},
};

/* libyaml puts the end of a file on a line of its own, which an editor does not show. */
static Location visible_location(Builder *builder, yaml_mark_t mark)
{
    const Source *source = builder->source;
    if (source->length == 0 || text_at(builder, mark) < source->text + source->length)
        return mark_location(builder, mark);
    size_t end = source->length - (source->text[source->length - 1] == '\n');
    return hasa_cursor_locate(&(Cursor){.source = source}, end);
}

static bool report_patch(Builder *builder, size_t line)
{
    for (size_t i = 0; i < builder->input.patch_count; i++) {
        const Patch *patch = &builder->input.patches[i];
        if (patch->line != line + 1 || patch->is_pair)
            continue;
        const char *start = text_at(builder, (yaml_mark_t){.line = line});
        if (memchr(start, '#', (size_t)(builder->source->text + patch->offset - start)))
            return false;
        hasa_input_report(builder->diagnostics, &builder->input, patch);
        return true;
    }
    return false;
}

static bool report_tab(Builder *builder)
{
    yaml_mark_t mark = builder->parser.problem_mark;
    if (builder->parser.error != YAML_SCANNER_ERROR || *text_at(builder, mark) != '\t')
        return false;
    hasa_error(builder->diagnostics, mark_location(builder, mark), "a tab cannot indent YAML; use spaces");
    return true;
}

/* A line that belongs to another language. */
static bool report_foreign_line(Builder *builder, size_t line)
{
    static const struct {
        const char *start;
        const char *message;
    } foreign[] = {
        {"<<<<<<<", "this marks a merge conflict that is not resolved"},
        {"```", "this is a Markdown code fence; remove the line"},
        {"//", "a comment starts with '#' in YAML, not with '//'"},
        {"/*", "a comment starts with '#' in YAML, not with '/*'"},
    };
    yaml_mark_t mark = {.line = line};
    const char *text = text_at(builder, mark);
    mark.column = strspn(text, " \t");
    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        if (strncmp(text + mark.column, foreign[i].start, strlen(foreign[i].start)) == 0) {
            hasa_error(builder->diagnostics, mark_location(builder, mark), "%s", foreign[i].message);
            return true;
        }
    }
    return false;
}

/* The nearest line above that is neither blank nor a comment, or `line` if there is none. A line that lacks its ': '
 * runs on into the next, so that the error is found there. */
static size_t content_line_above(Builder *builder, size_t line)
{
    size_t found = line;
    for (size_t above = 0; above < line; above++) {
        const char *text = text_at(builder, (yaml_mark_t){.line = above});
        text += strspn(text, " \t");
        if (*text != '\n' && *text != '#')
            found = above;
    }
    return found;
}

static bool looks_like_syntax(Character character)
{
    return hasa_character_is_odd_space(character) || (character.code >= 0x2010 && character.code <= 0x201F) ||
           (character.code >= 0xFF01 && character.code <= 0xFF5E) || character.code == 0xFEFF;
}

/* Notes the first thing in a line that is not the syntax it looks like, and gives whether there is one. */
static bool note_look_alike(Builder *builder, size_t line)
{
    yaml_mark_t mark = {.line = line};
    const char *end = builder->source->text + builder->source->length;
    for (const char *next = text_at(builder, mark); next < end && *next != '\n'; mark.column++) {
        Character character = hasa_utf8_decode(next, (size_t)(end - next));
        if (*next == '#' && (mark.column == 0 || next[-1] == ' ')) {
            bool meant_as_text = mark.column > 0 && is_name_byte(next[1]);
            if (meant_as_text)
                hasa_note(builder->diagnostics, mark_location(builder, mark),
                          "'#' starts a comment here; if it is text, put it in quotes");
            return meant_as_text;
        }
        if (looks_like_syntax(character)) {
            hasa_note(builder->diagnostics, mark_location(builder, mark), "this is %s, which YAML reads as text",
                      hasa_character_name(&builder->scratch, character));
            return true;
        }
        next += character.size;
    }
    return false;
}

static const Wording *find_wording(const yaml_parser_t *parser)
{
    for (size_t i = 0; i < COUNT_OF(wordings); i++)
        if (strstr(parser->problem, wordings[i].problem) &&
            strstr(parser->context ? parser->context : "", wordings[i].context))
            return &wordings[i];
    return NULL;
}

/* The innermost open bracket, if the error is that the file ends inside it. */
static const Node *unclosed_at_end(Builder *builder)
{
    const Frame *frame = builder->depth ? &builder->frames[builder->depth - 1] : NULL;
    bool at_end = builder->parser.error == YAML_PARSER_ERROR && !*text_at(builder, builder->parser.problem_mark);
    return frame && frame->flow && at_end ? frame->node : NULL;
}

void hasa_report_syntax_error(Builder *builder)
{
    const yaml_parser_t *parser = &builder->parser;
    const Wording *wording = find_wording(parser);
    yaml_mark_t mark = wording && wording->at_context ? parser->context_mark : parser->problem_mark;
    if (report_tab(builder) || report_patch(builder, mark.line) || report_foreign_line(builder, mark.line))
        return;
    size_t above = content_line_above(builder, parser->problem_mark.line);
    if (parser->error == YAML_PARSER_ERROR || !wording || !wording->at_context)
        if (report_foreign_line(builder, above) || (builder->depth == 0 && report_foreign_line(builder, 0)))
            return;
    const Node *unclosed = unclosed_at_end(builder);
    Location at = unclosed ? unclosed->at : visible_location(builder, mark);
    if (unclosed)
        hasa_error(builder->diagnostics, at, "this '%c' is never closed", unclosed->kind == NODE_LIST ? '[' : '{');
    else if (wording)
        hasa_error(builder->diagnostics, at, "%s", wording->message);
    else
        hasa_error(builder->diagnostics, at, "this is not valid YAML: %s", parser->problem);
    if (!unclosed && wording && wording->at_context && parser->error == YAML_PARSER_ERROR)
        hasa_note(builder->diagnostics, visible_location(builder, parser->problem_mark),
                  "a comma or the closing bracket was expected by here");
    if (!note_look_alike(builder, at.line - 1) && !unclosed && !(wording && wording->at_context))
        note_look_alike(builder, above);
}
