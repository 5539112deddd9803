#include "schema/syntax.h"

#include "base/unicode.h"
#include "yaml/scalar.h"

#include <inttypes.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

const char *hasa_describe(Arena *arena, const Place *place)
{
    Text text = {.arena = arena};
    for (; place; place = place->owner) {
        if (place->kind && place->name)
            hasa_text_add(&text,
                          hasa_arena_format(arena, "%s%s'%s'", place->kind, *place->kind ? " " : "", place->name));
        else
            hasa_text_add(&text, place->kind ? place->kind : place->name);
        if (place->owner)
            hasa_text_add(&text, " of ");
    }
    return hasa_text_string(&text);
}

void hasa_fault(Reader *reader, Location at, const Place *place, const char *format, ...)
{
    if (hasa_diagnostics_full(reader->diagnostics)) {
        hasa_error(reader->diagnostics, at, "%s", format); /* it is only counted */
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *rest = hasa_arena_vformat(reader->arena, format, arguments);
    va_end(arguments);
    hasa_error(reader->diagnostics, at, "%s %s", hasa_describe(reader->arena, place), rest);
}

void hasa_wrong_shape(Reader *reader, const Node *node, const Place *place, const char *expected)
{
    if (node->kind == NODE_INVALID)
        return;
    if (hasa_diagnostics_full(reader->diagnostics))
        hasa_fault(reader, node->at, place, "must be %s", expected);
    else if (node->kind == NODE_EMPTY)
        hasa_fault(reader, node->at, place, "has no value; it must be %s", expected);
    else
        hasa_fault(reader, node->at, place, "must be %s, not %s%s", expected, hasa_node_describe(reader->arena, node),
                   hasa_scalar_hint(reader->arena, node));
}

bool hasa_refuse_append(Reader *reader, const Node *node, const Place *place, const char *advice)
{
    if (!node || node->kind != NODE_MAP || node->count != 1 || !hasa_is_word(node->pairs[0].key, "append"))
        return false;
    hasa_fault(reader, node->pairs[0].key->at, place, "takes no 'append', which is for lists, buffers and flags; %s",
               advice);
    return true;
}

bool hasa_wants_hints(const Reader *reader)
{
    return hasa_may_search(reader->diagnostics);
}

void hasa_offer(Choices *choices, const char *name)
{
    hasa_suggest(&choices->suggestion, name);
    if (choices->count < COUNT_OF(choices->first))
        choices->first[choices->count] = name;
    choices->count++;
}

const char *hasa_list_choices(Arena *arena, const Choices *choices)
{
    Text text = {.arena = arena};
    size_t shown = choices->count < COUNT_OF(choices->first) ? choices->count : COUNT_OF(choices->first);
    for (size_t i = 0; i < shown; i++) {
        if (i > 0)
            hasa_text_add(&text, i + 1 == choices->count ? " and " : ", ");
        hasa_text_add(&text, choices->first[i]);
    }
    if (shown < choices->count)
        hasa_text_add(&text, hasa_arena_format(arena, " and %lu more", (unsigned long)(choices->count - shown)));
    return hasa_text_string(&text);
}

void hasa_note_choices(Reader *reader, Location at, const char *owner, const char *noun, const Choices *choices)
{
    if (!hasa_wants_hints(reader) || !at.source)
        return;
    if (choices->count == 0)
        hasa_note(reader->diagnostics, at, "%s has no %ss", owner, noun);
    else
        hasa_note(reader->diagnostics, at, "%s has the %s%s %s", owner, noun, choices->count > 1 ? "s" : "",
                  hasa_list_choices(reader->arena, choices));
}

bool hasa_is_word(const Node *node, const char *word)
{
    return node->kind == NODE_SCALAR && node->text[0] == word[0] && strcmp(node->text, word) == 0;
}

bool hasa_is_nothing(const Node *node)
{
    return !node || node->kind == NODE_EMPTY ||
           (hasa_scalar_is_null(node) && node->text[0] != 'N'); /* `Null` may be a name */
}

Pairs hasa_read_pairs(Reader *reader, const Node *node, const Place *place)
{
    if (hasa_is_nothing(node))
        return (Pairs){0};
    if (node->kind == NODE_MAP)
        return (Pairs){.items = node->pairs, .count = node->count};
    hasa_wrong_shape(reader, node, place, "a map");
    return (Pairs){.failed = true};
}

Items hasa_items_of(const Node *const *node)
{
    if (hasa_is_nothing(*node))
        return (Items){0};
    return (*node)->kind == NODE_LIST ? (Items){(*node)->items, (*node)->count} : (Items){node, 1};
}

static const Key *find_key(const Key *keys, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (keys[i].name[0] == name[0] && strcmp(keys[i].name, name) == 0)
            return &keys[i];
    return NULL;
}

static void report_unknown_key(Reader *reader, const Node *map, const Pair *pair, const Place *place, const Key *keys,
                               size_t count)
{
    const char *name = pair->key->text;
    if (!strchr(name, '-') && !hasa_read_name(reader, pair->key, &(Place){"a key", NULL, place}))
        return;
    Choices choices = {.suggestion.typed = name};
    for (size_t i = 0; i < count && !hasa_diagnostics_full(reader->diagnostics); i++)
        hasa_offer(&choices, keys[i].name);
    const char *meant = choices.suggestion.best;
    const char *hint =
        meant ? hasa_did_you_mean(reader->arena, &choices.suggestion)
              : hasa_arena_format(reader->arena, "; it takes %s", hasa_list_choices(reader->arena, &choices));
    hasa_fault(reader, pair->key->at, place, "has an unknown key '%s'%s", name, hint);
    const Key *key = meant ? find_key(keys, count, meant) : NULL;
    if (key && !*key->value && !hasa_diagnostics_full(reader->diagnostics) && !hasa_node_find(map, meant))
        *key->value = pair->value;
}

bool hasa_read_key(Reader *reader, const Node *map, const Pair *pair, const Place *place, const Key *keys, size_t count)
{
    const Key *key = find_key(keys, count, pair->key->text);
    if (key)
        *key->value = pair->value;
    else
        report_unknown_key(reader, map, pair, place, keys, count);
    return key != NULL;
}

bool hasa_read_keys(Reader *reader, const Node *node, const Place *place, const Key *keys, size_t count)
{
    Pairs pairs = hasa_read_pairs(reader, node, place);
    bool known = !pairs.failed;
    for (size_t i = 0; i < pairs.count; i++)
        known &= hasa_read_key(reader, node, &pairs.items[i], place, keys, count);
    return known;
}

/* Each scalar is read first with its errors thrown away, so that only a failure pays for describing its place. */

const char *hasa_read_name(Reader *reader, const Node *node, const Place *place)
{
    const char *name = NULL;
    if (hasa_scalar_name(&(Diagnostics){.arena = reader->arena}, node, "", &name))
        return name;
    hasa_scalar_name(reader->diagnostics, node, hasa_describe(reader->arena, place), &name);
    return NULL;
}

bool hasa_read_bool(Reader *reader, const Node *node, const Place *place, bool otherwise)
{
    bool value = otherwise;
    if (!node || hasa_scalar_bool(&(Diagnostics){.arena = reader->arena}, node, "", &value))
        return value;
    hasa_scalar_bool(reader->diagnostics, node, hasa_describe(reader->arena, place), &value);
    return otherwise;
}

const char *hasa_read_text(Reader *reader, const Node *node, const Place *place)
{
    const char *text = NULL;
    if (!node || hasa_scalar_string(&(Diagnostics){.arena = reader->arena}, node, "", &text))
        return text;
    hasa_scalar_string(reader->diagnostics, node, hasa_describe(reader->arena, place), &text);
    return NULL;
}

bool hasa_read_integer(Reader *reader, const Node *node, const Place *place, int64_t min, int64_t max, int64_t *value)
{
    return hasa_scalar_signed(&(Diagnostics){.arena = reader->arena}, node, "", min, max, value) ||
           hasa_scalar_signed(reader->diagnostics, node, hasa_describe(reader->arena, place), min, max, value);
}

/* Whether it is two names with a dot between them. */
static bool is_dotted_name(const Node *node)
{
    const char *dot = node->kind == NODE_SCALAR ? strchr(node->text, '.') : NULL;
    if (!dot || dot == node->text || !dot[1] || is_ascii_digit(node->text[0]) || is_ascii_digit(dot[1]))
        return false;
    for (const char *at = node->text; *at; at++)
        if (at != dot && !is_name_byte(*at))
            return false;
    return true;
}

static Names read_names(Reader *reader, const Node *node, const Place *place, bool takes_dots, bool *failed)
{
    Items items = hasa_items_of(&node);
    if (items.count == 0)
        return (Names){0};
    Name *names = ARENA_ARRAY(reader->arena, Name, items.count);
    size_t count = 0;
    NameMap seen = {0};
    for (size_t i = 0; i < items.count; i++) {
        const Node *item = items.items[i];
        const char *name = takes_dots && is_dotted_name(item)
                               ? item->text
                               : hasa_read_name(reader, item, item == node ? place : &(Place){"an item", NULL, place});
        if (name && items.count > 1 && hasa_name_map_add(reader->arena, &seen, name, i) != i)
            hasa_fault(reader, item->at, place, "lists '%s' twice", name);
        else if (name)
            names[count++] = (Name){name, item->at};
        else if (failed)
            *failed = true;
    }
    return (Names){names, count};
}

Names hasa_read_names(Reader *reader, const Node *node, const Place *place, bool *failed)
{
    return read_names(reader, node, place, false, failed);
}

void hasa_read_header(Reader *reader, const HeaderNodes *nodes, const Place *place, Header *header)
{
    header->doc =
        nodes->doc && hasa_scalar_is_null(nodes->doc) ? NULL : hasa_read_text(reader, nodes->doc, KEY_OF("doc", place));
    header->was = read_names(reader, nodes->was, KEY_OF("was", place), nodes->may_have_moved, NULL);
    header->retired = read_names(reader, nodes->retired, KEY_OF("retired", place), nodes->retires_many_kinds, NULL);
}

bool hasa_read_listed_name(Reader *reader, const Node *node, const Place *list, Header *header)
{
    const Place item = {"an item", NULL, list};
    bool has_keys = node->kind == NODE_MAP;
    if (has_keys && node->count != 1) {
        hasa_fault(reader, node->at, &item, "must be a name, or one name with its keys, as in 'dying: {was: dead}'");
        return false;
    }
    const Node *name = has_keys ? node->pairs[0].key : node;
    *header = (Header){.name = hasa_read_name(reader, name, &item), .at = name->at};
    if (header->name && has_keys) {
        HeaderNodes nodes = {0};
        const Key keys[] = {{"doc", &nodes.doc}, {"was", &nodes.was}};
        hasa_read_keys(reader, node->pairs[0].value, KEY_OF(header->name, list), keys, COUNT_OF(keys));
        hasa_read_header(reader, &nodes, KEY_OF(header->name, list), header);
    }
    return header->name != NULL;
}

Names hasa_read_parent_names(Reader *reader, const Node *node, const Place *heir, bool *failed)
{
    Names names = hasa_read_names(reader, node, KEY_OF("extends", heir), failed);
    if (names.count <= MAX_PARENTS)
        return names;
    Name extra = names.items[MAX_PARENTS];
    hasa_fault(reader, extra.at, heir, "may have %d parents, and '%s' is one too many", MAX_PARENTS, extra.text);
    *failed = true;
    return (Names){0};
}

bool hasa_check_version(Reader *reader, const Node *root)
{
    const Node *node = hasa_node_find(root, "hasa");
    int64_t version = FORMAT_VERSION;
    if (!node || !hasa_read_integer(reader, node, KEY_OF("hasa", NULL), INT64_MIN, INT64_MAX, &version) ||
        version == FORMAT_VERSION)
        return true;
    hasa_error(reader->diagnostics, node->at,
               "this file has format version %" PRId64 ", but this hasa reads version %d", version, FORMAT_VERSION);
    return false;
}

Node hasa_without_foreign_keys(Arena *arena, const Node *root)
{
    if (root->kind != NODE_MAP)
        return *root;
    Pair *pairs = ARENA_ARRAY(arena, Pair, root->count);
    Node own = {.at = root->at, .kind = NODE_MAP, .pairs = pairs};
    for (size_t i = 0; i < root->count; i++)
        if (strncmp(root->pairs[i].key->text, "x-", 2) != 0 && !hasa_is_word(root->pairs[i].key, "$schema"))
            pairs[own.count++] = root->pairs[i];
    return own;
}
