#include "tiled/xml.h"

#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t\n"

typedef struct Xml {
    Reader *reader;
    Arena *arena;
    Cursor cursor;
    const char *next;
} Xml;

typedef struct Element {
    const char *name;
    Location at;
    Pair *attributes;
    size_t attribute_count;
    struct Element *children;
    size_t child_count;
    Text text;
} Element;

static Location here(Xml *xml)
{
    return hasa_cursor_locate(&xml->cursor, (size_t)(xml->next - xml->cursor.source->text));
}

static bool refuse(Xml *xml, const char *expected)
{
    hasa_error(xml->reader->diagnostics, here(xml), "this is not XML as Tiled writes it: %s %s",
               *xml->next ? "expected" : "the file ends before", expected);
    return false;
}

static bool take(Xml *xml, const char *text)
{
    bool is_there = strncmp(xml->next, text, strlen(text)) == 0;
    xml->next += is_there ? strlen(text) : 0;
    return is_there;
}

static const char *take_name(Xml *xml)
{
    const char *start = xml->next;
    xml->next += strcspn(start, SPACES "<>/=\"'");
    return xml->next > start ? hasa_arena_copy(xml->arena, start, (size_t)(xml->next - start)) : NULL;
}

/* Moves past `end`, and adds what lies before it to `text` unless that is NULL. */
static bool take_until(Xml *xml, const char *end, Text *text)
{
    const char *found = strstr(xml->next, end);
    if (!found)
        return refuse(xml, hasa_arena_format(xml->arena, "a later '%s'", end));
    if (text)
        hasa_text_append(text, xml->next, (size_t)(found - xml->next));
    xml->next = found + strlen(end);
    return true;
}

static bool take_reference(Xml *xml, Text *text)
{
    static const char *const named[][2] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}, {"&quot;", "\""}, {"&apos;", "'"}};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (take(xml, named[i][0])) {
            hasa_text_add(text, named[i][1]);
            return true;
        }
    }
    int base = take(xml, "&#x") ? 16 : take(xml, "&#") ? 10 : 0;
    char *end = NULL;
    unsigned long code = base ? strtoul(xml->next, &end, base) : 0;
    char bytes[UTF8_LONGEST];
    size_t size = code > 0 && code <= 0x10FFFF ? hasa_utf8_encode(bytes, (uint32_t)code) : 0;
    if (size == 0 || *end != ';' || hasa_utf8_decode(bytes, size).stray)
        return refuse(xml, "a character such as '&amp;' or '&#10;'");
    hasa_text_append(text, bytes, size);
    xml->next = end + 1;
    return true;
}

/* Takes characters up to `stop` or the end of the file. */
static bool take_text(Xml *xml, char stop, Text *text)
{
    const char stops[] = {stop, '&', '\0'};
    for (;;) {
        size_t length = strcspn(xml->next, stops);
        hasa_text_append(text, xml->next, length);
        xml->next += length;
        if (*xml->next != '&')
            return true;
        if (!take_reference(xml, text))
            return false;
    }
}

static const Node *scalar(Arena *arena, const char *text, Location at)
{
    Node *node = ARENA_NEW(arena, Node);
    *node = (Node){.at = at, .kind = NODE_SCALAR, .quoted = true, .count = (uint32_t)strlen(text), .text = text};
    return node;
}

static void add_attribute(Arena *arena, Element *element, const char *name, const Node *value)
{
    *ARENA_PUSH(arena, Pair, element->attributes, element->attribute_count) =
        (Pair){scalar(arena, name, value->at), value};
}

static bool take_attribute(Xml *xml, Element *element)
{
    const char *name = take_name(xml);
    xml->next += strspn(xml->next, SPACES);
    if (!name || !take(xml, "="))
        return refuse(xml, "an attribute or '>'");
    xml->next += strspn(xml->next, SPACES);
    const char quote[] = {*xml->next, '\0'};
    if (!take(xml, "\"") && !take(xml, "'"))
        return refuse(xml, "a quote");
    Location at = here(xml);
    Text value = {.arena = xml->arena};
    if (!take_text(xml, quote[0], &value))
        return false;
    add_attribute(xml->arena, element, name, scalar(xml->arena, hasa_text_string(&value), at));
    return take(xml, quote) || refuse(xml, "a closing quote");
}

static bool take_element(Xml *xml, Element *element, size_t depth);

/* Takes text, comments and elements, up to a closing tag or the end of the file. */
static bool take_content(Xml *xml, Element *parent, size_t depth)
{
    parent->text.arena = xml->arena;
    for (bool is_valid = true; is_valid;) {
        if (!take_text(xml, '<', &parent->text))
            return false;
        if (!*xml->next || xml->next[1] == '/')
            return true;
        if (take(xml, "<!--"))
            is_valid = take_until(xml, "-->", NULL);
        else if (take(xml, "<![CDATA["))
            is_valid = take_until(xml, "]]>", &parent->text);
        else if (take(xml, "<?") || take(xml, "<!DOCTYPE"))
            is_valid = take_until(xml, ">", NULL);
        else
            is_valid =
                take_element(xml, ARENA_PUSH(xml->arena, Element, parent->children, parent->child_count), depth + 1);
    }
    return false;
}

static bool take_element(Xml *xml, Element *element, size_t depth)
{
    element->at = here(xml);
    if (depth > READER_DEPTH_LIMIT) {
        hasa_error(xml->reader->diagnostics, element->at, "elements are nested more than %d deep, which is the limit",
                   READER_DEPTH_LIMIT);
        return false;
    }
    xml->next++;
    element->name = take_name(xml);
    if (!element->name)
        return refuse(xml, "an element's name");
    for (;;) {
        xml->next += strspn(xml->next, SPACES);
        if (take(xml, "/>"))
            return true;
        if (take(xml, ">"))
            break;
        if (!take_attribute(xml, element))
            return false;
    }
    if (!take_content(xml, element, depth))
        return false;
    const char *closing = hasa_arena_format(xml->arena, "</%s", element->name);
    if (take(xml, closing)) {
        xml->next += strspn(xml->next, SPACES);
        if (take(xml, ">"))
            return true;
    }
    return refuse(xml, hasa_arena_format(xml->arena, "'%s>'", closing));
}

/* From elements to JSON's shape */

static Node *convert(Arena *arena, Element *element);

static bool is_named(const Element *element, const char *name)
{
    return strcmp(element->name, name) == 0;
}

/* The children with either name, as a list. */
static const Node *list_children(Arena *arena, Element *element, const char *name, const char *other_name)
{
    const Node **items = ARENA_ARRAY(arena, const Node *, element->child_count);
    Node *list = ARENA_NEW(arena, Node);
    *list = (Node){.at = element->at, .kind = NODE_LIST, .items = items};
    for (Element *child = element->children; child && child < element->children + element->child_count; child++)
        if (is_named(child, name) || is_named(child, other_name))
            items[list->count++] = convert(arena, child);
    return list;
}

static void add_children(Arena *arena, Element *element, const char *key, const char *name, const char *other_name)
{
    const Node *list = list_children(arena, element, name, other_name);
    if (list->count > 0)
        add_attribute(arena, element, key, list);
}

static Node *as_map(Arena *arena, const Element *element)
{
    Node *map = ARENA_NEW(arena, Node);
    *map = (Node){
        .at = element->at, .kind = NODE_MAP, .count = (uint32_t)element->attribute_count, .pairs = element->attributes};
    return map;
}

/* "0,0 55,-23" becomes a list of maps with x and y. */
static const Node *convert_points(Arena *arena, const Node *points, Location at)
{
    Element shape = {.at = at};
    for (const char *next = points ? points->text : ""; *(next += strspn(next, SPACES));) {
        Element *point = ARENA_PUSH(arena, Element, shape.children, shape.child_count);
        *point = (Element){.name = "point", .at = at};
        for (size_t axis = 0; axis < 2; axis++) {
            size_t length = strcspn(next, SPACES ",");
            add_attribute(arena, point, axis ? "y" : "x", scalar(arena, hasa_arena_copy(arena, next, length), at));
            next += length + (next[length] == ',');
        }
    }
    return list_children(arena, &shape, "point", "point");
}

/* A property's value is an attribute, the element's text, its items, or for a class its own properties. */
static void add_value(Arena *arena, Element *property)
{
    const Node *so_far = as_map(arena, property);
    const Node *type = hasa_node_find(so_far, "type"), *members = hasa_node_find(so_far, "properties");
    if (hasa_node_find(so_far, "value"))
        return;
    if (type && strcmp(type->text, "list") == 0) {
        add_attribute(arena, property, "value", list_children(arena, property, "item", "item"));
    } else if (type && strcmp(type->text, "class") == 0) {
        Element value = {.at = property->at};
        for (size_t i = 0; members && members->kind == NODE_LIST && i < members->count; i++) {
            const Node *name = hasa_node_find(members->items[i], "name");
            if (name)
                add_attribute(arena, &value, name->text, hasa_node_find(members->items[i], "value"));
        }
        add_attribute(arena, property, "value", as_map(arena, &value));
    } else {
        add_attribute(arena, property, "value", scalar(arena, hasa_text_string(&property->text), property->at));
    }
}

static Node *convert(Arena *arena, Element *element)
{
    bool is_template = is_named(element, "template");
    for (Element *child = element->children; child && child < element->children + element->child_count; child++) {
        if (is_named(child, "properties"))
            add_attribute(arena, element, "properties", list_children(arena, child, "property", "property"));
        else if (is_named(child, "polygon") || is_named(child, "polyline"))
            add_attribute(arena, element, child->name,
                          convert_points(arena, hasa_node_find(as_map(arena, child), "points"), child->at));
        else if (is_template)
            add_attribute(arena, element, child->name, convert(arena, child));
    }
    if (is_named(element, "property") || is_named(element, "item")) {
        add_value(arena, element);
    } else if (!is_template) {
        add_children(arena, element, "layers", "objectgroup", "group");
        add_children(arena, element, "objects", "object", "object");
        add_children(arena, element, "tilesets", "tileset", "tileset");
        if (is_named(element, "tileset"))
            add_children(arena, element, "tiles", "tile", "tile");
    }
    return as_map(arena, element);
}

const Node *hasa_read_tiled_xml(Reader *reader, const Source *source)
{
    Xml xml = {reader, reader->arena, {.source = source}, source->text};
    Element document = {0};
    if (!take_content(&xml, &document, 0))
        return NULL;
    if (document.child_count != 1 || *xml.next) {
        refuse(&xml, "exactly one root element");
        return NULL;
    }
    Element *root = &document.children[0];
    add_attribute(reader->arena, root, "type", scalar(reader->arena, root->name, root->at));
    return convert(reader->arena, root);
}
