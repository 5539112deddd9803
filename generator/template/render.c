#include "base/digits.h"
#include "template/load.h"
#include "template/tree.h"

#include <string.h>

enum { KEYS_PER_STEP = 8, GROWTH = 8, LARGEST_GROWTH = 32 << 20 };

typedef struct Context Context;
struct Context {
    const Context *outer;
    const Datum *value;
    bool is_item;
    bool first;
    bool last;
};

typedef struct Indent Indent;
struct Indent {
    const Indent *outer;
    Span span; /* never empty */
};

/* Where the renderer is: in which template, under what indentation and how deep. */
typedef struct Frame {
    const Template *parsed;
    const Indent *indent;
    size_t depth;
} Frame;

typedef struct Renderer {
    Diagnostics *diagnostics;
    RenderOptions options;
    Text *out;     /* NULL if the text is only measured */
    size_t length; /* of this render's text */
    size_t steps;
    size_t errors;
    bool stopped;
} Renderer;

static const Datum booleans[] = {{.kind = DATUM_BOOL, .boolean = false}, {.kind = DATUM_BOOL, .boolean = true}};

/* Look-up */

static const Datum *search_object(Renderer *renderer, const Data *object, Key *key)
{
    renderer->steps += object->count / KEYS_PER_STEP;
    for (uint32_t i = 0; i < object->count; i++) {
        const char *candidate = object->entries[i].key;
        if (candidate == key->found_key || (candidate[0] == key->name[0] && strcmp(candidate, key->name) == 0)) {
            key->found_key = candidate;
            key->found_at = i;
            return &object->entries[i].value;
        }
    }
    return NULL;
}

static inline const Datum *find_key(Renderer *renderer, const Datum *holder, Key *key)
{
    renderer->steps++;
    if (holder->kind != DATUM_OBJECT)
        return NULL;
    const Data *object = holder->node;
    if (key->found_at < object->count && object->entries[key->found_at].key == key->found_key)
        return &object->entries[key->found_at].value;
    return search_object(renderer, object, key);
}

static const Datum *find_in_contexts(Renderer *renderer, const Context *context, Key *key)
{
    for (; context; context = context->outer) {
        const Datum *found = find_key(renderer, context->value, key);
        if (found)
            return found;
        if (context->is_item && (key->is_first || key->is_last))
            return &booleans[key->is_first ? context->first : context->last];
    }
    return NULL;
}

/* Whether to report a fault at this tag. A tag in a loop is reported once. */
static bool count_error(Renderer *renderer, Token *token)
{
    if (renderer->options.lenient || token->reported)
        return false;
    token->reported = true;
    renderer->stopped = ++renderer->errors == TEMPLATE_MAX_ERRORS;
    return true;
}

static void report_missing(Renderer *renderer, const Frame *frame, const Token *token, size_t key,
                           const Context *searched)
{
    Suggestion suggestion = {.typed = token->keys[key].name};
    for (; searched; searched = searched->outer)
        for (uint32_t i = 0; searched->value->kind == DATUM_OBJECT && i < searched->value->node->count; i++)
            hasa_suggest(&suggestion, searched->value->node->entries[i].key);
    const char *hint = hasa_did_you_mean(renderer->diagnostics->arena, &suggestion);
    Location at = hasa_template_locate(frame->parsed, token->span);
    if (key == 0)
        hasa_error(renderer->diagnostics, at, "nothing is named '%s' here%s", suggestion.typed, hint);
    else
        hasa_error(renderer->diagnostics, at, "'%s' has no key '%s'%s", token->keys[key - 1].name, suggestion.typed,
                   hint);
}

/* NULL if the name is missing. A dotted name that meets null on its way is null. */
static const Datum *look_up(Renderer *renderer, const Frame *frame, const Context *context, Token *token)
{
    const Datum *value = context->value;
    for (size_t i = 0; i < token->key_count; i++) {
        const Datum *holder = value;
        Key *key = &token->keys[i];
        value = i == 0 ? find_in_contexts(renderer, context, key) : find_key(renderer, holder, key);
        if (!value && count_error(renderer, token))
            report_missing(renderer, frame, token, i, i == 0 ? context : &(Context){.value = holder});
        if (!value || value->kind == DATUM_NULL)
            break;
    }
    return value;
}

static bool is_true(const Datum *value)
{
    switch (value->kind) {
    case DATUM_BOOL:
        return value->boolean;
    case DATUM_INTEGER:
        return value->integer != 0;
    case DATUM_NUMBER:
        return value->text[strspn(value->text, "-0.")] != '\0';
    case DATUM_STRING:
        return value->text[0] != '\0';
    case DATUM_LIST:
        return value->node->count > 0;
    default:
        return value->kind == DATUM_OBJECT;
    }
}

/* Output */

static bool is_full(const Renderer *renderer)
{
    return renderer->length > renderer->options.max_output;
}

/* Output grows faster than a Text does by itself. Each move touches new pages, while room that is never used is free.
 */
static void make_room(Text *out)
{
    size_t more = out->length < LARGEST_GROWTH / GROWTH ? out->length * GROWTH : LARGEST_GROWTH;
    out->capacity = out->length + (more > out->length ? more : out->length);
    out->bytes = memcpy(ARENA_ARRAY(out->arena, char, out->capacity), out->bytes, out->length);
}

static inline void write_bytes(Renderer *renderer, const char *bytes, size_t length)
{
    Text *out = renderer->out;
    renderer->length += length;
    if (!out)
        return;
    if (out->capacity - out->length <= length && out->length > 0)
        make_room(out);
    hasa_text_append(out, bytes, length);
}

static void write_string(Renderer *renderer, const char *string)
{
    write_bytes(renderer, string, strlen(string));
}

static void write_integer(Renderer *renderer, int64_t number)
{
    char digits[MOST_DECIMAL_DIGITS];
    size_t start = hasa_spell_unsigned(digits, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
    if (number < 0)
        write_string(renderer, "-");
    write_bytes(renderer, digits + start, sizeof digits - start);
}

static void write_indent(Renderer *renderer, const Indent *indent)
{
    if (indent->outer)
        write_indent(renderer, indent->outer);
    write_bytes(renderer, indent->span.start, indent->span.length);
}

static bool is_empty_line(const char *line, const char *end)
{
    return (end - line >= 1 && line[0] == '\n') || (end - line >= 2 && line[0] == '\r' && line[1] == '\n');
}

static void write_text(Renderer *renderer, const Frame *frame, const Token *token)
{
    if (!frame->indent) {
        write_bytes(renderer, token->span.start, token->span.length);
        return;
    }
    const char *line = token->span.start;
    const char *end = line + token->span.length;
    do {
        if ((line > token->span.start || token->starts_line) && !is_empty_line(line, end))
            write_indent(renderer, frame->indent);
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        const char *next = newline ? newline + 1 : end;
        write_bytes(renderer, line, (size_t)(next - line));
        line = next;
    } while (line < end && !is_full(renderer));
}

static void write_html(Renderer *renderer, const char *text)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    while (*text) {
        size_t plain = strcspn(text, special);
        write_bytes(renderer, text, plain);
        text += plain;
        if (*text)
            write_string(renderer, entities[strchr(special, *text++) - special]);
    }
}

static void write_variable(Renderer *renderer, const Frame *frame, const Context *context, Token *token)
{
    const Datum *value = look_up(renderer, frame, context, token);
    if (!value || value->kind == DATUM_NULL)
        return;
    if (value->kind == DATUM_STRING && token->kind == TOKEN_VARIABLE && renderer->options.escape == ESCAPE_HTML)
        write_html(renderer, value->text);
    else if (value->kind == DATUM_STRING || value->kind == DATUM_NUMBER)
        write_string(renderer, value->text);
    else if (value->kind == DATUM_INTEGER)
        write_integer(renderer, value->integer);
    else if (value->kind == DATUM_BOOL)
        write_string(renderer, value->boolean ? "true" : "false");
    else if (count_error(renderer, token))
        hasa_error(renderer->diagnostics, hasa_template_locate(frame->parsed, token->span),
                   "'%s' is %s, which has no text; use it as a section", token->name,
                   value->kind == DATUM_LIST ? "a list" : "an object");
}

/* Limits */

static Location stop_at(Renderer *renderer, const Frame *frame, const Token *token)
{
    renderer->stopped = true;
    renderer->errors++;
    return hasa_template_locate(frame->parsed, token->span);
}

static void report_excess(Renderer *renderer, const Frame *frame, const Token *token)
{
    Location at = stop_at(renderer, frame, token);
    if (renderer->steps > renderer->options.max_steps)
        hasa_error(renderer->diagnostics, at,
                   "the template takes more than %llu steps; look for a list's section inside itself",
                   (unsigned long long)renderer->options.max_steps);
    else if (renderer->options.excess)
        hasa_error(renderer->diagnostics, (Location){0}, "%s", renderer->options.excess);
    else
        hasa_error(renderer->diagnostics, at, "the template writes more than %llu bytes",
                   (unsigned long long)renderer->options.max_output);
}

static inline void count_step(Renderer *renderer, const Frame *frame, const Token *token)
{
    if ((++renderer->steps > renderer->options.max_steps || is_full(renderer)) && !renderer->stopped)
        report_excess(renderer, frame, token);
}

static bool descend(Renderer *renderer, const Frame *frame, const Token *token, Frame *inner)
{
    *inner = *frame;
    if (++inner->depth <= TEMPLATE_MAX_DEPTH)
        return true;
    hasa_error(renderer->diagnostics, stop_at(renderer, frame, token),
               "'%s' is nested more than %d deep; look for a partial that always includes itself", token->name,
               TEMPLATE_MAX_DEPTH);
    return false;
}

/* Structure */

static void render_tokens(Renderer *renderer, const Frame *frame, const Context *context, Token *tokens, size_t count);

static void render_items(Renderer *renderer, const Frame *frame, const Context *context, Token *section,
                         const Data *list)
{
    for (uint32_t i = 0; i < list->count && !renderer->stopped; i++) {
        Context item = {
            .outer = context,
            .value = &list->entries[i].value,
            .is_item = true,
            .first = i == 0,
            .last = i + 1 == list->count,
        };
        render_tokens(renderer, frame, &item, section + 1, section->inside);
        count_step(renderer, frame, section);
    }
}

static void render_section(Renderer *renderer, const Frame *frame, const Context *context, Token *section)
{
    const Datum *value = look_up(renderer, frame, context, section);
    bool present = value && is_true(value);
    Frame inner;
    if (present != (section->kind == TOKEN_SECTION) || !descend(renderer, frame, section, &inner))
        return;
    /* A boolean is only a condition: "." inside its section is still the item. */
    if (!present || value->kind == DATUM_BOOL)
        render_tokens(renderer, &inner, context, section + 1, section->inside);
    else if (value->kind == DATUM_LIST)
        render_items(renderer, &inner, context, section, value->node);
    else
        render_tokens(renderer, &inner, &(Context){.outer = context, .value = value}, section + 1, section->inside);
}

static void render_partial(Renderer *renderer, const Frame *frame, const Context *context, const Token *token)
{
    Frame inner;
    if (!token->partial || !descend(renderer, frame, token, &inner))
        return;
    Indent indent = {.outer = frame->indent, .span = token->indent};
    inner.parsed = token->partial;
    if (!token->starts_line)
        inner.indent = NULL;
    else if (token->indent.length)
        inner.indent = &indent;
    render_tokens(renderer, &inner, context, token->partial->tokens, token->partial->count);
}

static void render_tokens(Renderer *renderer, const Frame *frame, const Context *context, Token *tokens, size_t count)
{
    for (size_t i = 0; i < count && !renderer->stopped; i++) {
        Token *token = &tokens[i];
        switch (token->kind) {
        case TOKEN_TEXT:
            write_text(renderer, frame, token);
            break;
        case TOKEN_VARIABLE:
        case TOKEN_UNESCAPED:
            write_variable(renderer, frame, context, token);
            break;
        case TOKEN_SECTION:
        case TOKEN_INVERTED:
            render_section(renderer, frame, context, token);
            i += token->inside;
            break;
        case TOKEN_PARTIAL:
            render_partial(renderer, frame, context, token);
            break;
        }
        count_step(renderer, frame, token);
    }
}

static bool render_file(Renderer *renderer, const TemplateFile *file, const Data *data)
{
    RenderOptions *options = &renderer->options;
    const Template *parsed = hasa_template_load(renderer->diagnostics, file, options);
    if (!parsed)
        return false;
    if (options->max_output == 0)
        options->max_output = TEMPLATE_MAX_OUTPUT;
    if (options->max_steps == 0)
        options->max_steps = TEMPLATE_MAX_STEPS;
    render_tokens(renderer, &(Frame){.parsed = parsed}, &(Context){.value = &data->self}, parsed->tokens,
                  parsed->count);
    return renderer->errors == 0;
}

bool hasa_render(Diagnostics *diagnostics, const TemplateFile *file, const Data *data, const RenderOptions *options,
                 Text *out)
{
    Renderer renderer = {.diagnostics = diagnostics, .options = *options, .out = out};
    bool done = render_file(&renderer, file, data);
    if (!done && renderer.length) {
        out->length -= renderer.length;
        out->bytes[out->length] = '\0';
    }
    return done;
}

bool hasa_measure(Diagnostics *diagnostics, const TemplateFile *file, const Data *data, const RenderOptions *options,
                  size_t *length)
{
    Renderer renderer = {.diagnostics = diagnostics, .options = *options};
    bool done = render_file(&renderer, file, data);
    *length = renderer.length;
    return done;
}
