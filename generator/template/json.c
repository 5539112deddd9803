#include "base/digits.h"
#include "base/name_map.h"
#include "template/tree.h"

#include <string.h>

static void write_string(Text *out, const char *string)
{
    static const char special[] = "\"\\\n\r\t";
    static const char escaped[] = "\"\\nrt";
    static const char hex[] = "0123456789abcdef";
    hasa_text_add_char(out, '"');
    for (; *string; string++) {
        unsigned char byte = (unsigned char)*string;
        const char *found = strchr(special, *string);
        if (found) {
            hasa_text_add_char(out, '\\');
            hasa_text_add_char(out, escaped[found - special]);
        } else if (byte < ' ') {
            hasa_text_add(out, "\\u00");
            hasa_text_add_char(out, hex[byte / 16]);
            hasa_text_add_char(out, hex[byte % 16]);
        } else {
            hasa_text_add_char(out, *string);
        }
    }
    hasa_text_add_char(out, '"');
}

static void start_line(Text *out, size_t depth)
{
    hasa_text_add_char(out, '\n');
    for (size_t i = 0; i < depth; i++)
        hasa_text_add(out, "  ");
}

static void write_datum(Text *out, Datum datum, size_t depth);

static void write_entries(Text *out, const Data *data, const char brackets[2], size_t depth)
{
    hasa_text_add_char(out, brackets[0]);
    for (uint32_t i = 0; i < data->count; i++) {
        if (i > 0)
            hasa_text_add_char(out, ',');
        start_line(out, depth + 1);
        if (data->entries[i].key) {
            write_string(out, data->entries[i].key);
            hasa_text_add(out, ": ");
        }
        write_datum(out, data->entries[i].value, depth + 1);
    }
    if (data->count)
        start_line(out, depth);
    hasa_text_add_char(out, brackets[1]);
}

static void write_datum(Text *out, Datum datum, size_t depth)
{
    switch (datum.kind) {
    case DATUM_NULL:
        hasa_text_add(out, "null");
        break;
    case DATUM_BOOL:
        hasa_text_add(out, datum.boolean ? "true" : "false");
        break;
    case DATUM_INTEGER:
        hasa_text_add_signed(out, datum.integer);
        break;
    case DATUM_NUMBER:
        hasa_text_add(out, datum.text);
        break;
    case DATUM_STRING:
        write_string(out, datum.text);
        break;
    case DATUM_LIST:
        write_entries(out, datum.node, "[]", depth);
        break;
    case DATUM_OBJECT:
        write_entries(out, datum.node, "{}", depth);
        break;
    }
}

void hasa_data_write_json(const Data *data, Text *out)
{
    write_datum(out, data->self, 0);
    hasa_text_add_char(out, '\n');
}

typedef struct Packer {
    Text *out;
    Text entry; /* the one being written */
    NameMap known;
} Packer;

/* Writes the entry unless an equal one is there, and gives its position. */
static size_t finish_entry(Packer *packer)
{
    hasa_text_add_char(&packer->entry, ']');
    const char *entry = hasa_text_string(&packer->entry);
    size_t position = hasa_name_map_find(&packer->known, entry);
    if (position == NAME_NOT_FOUND) {
        Arena *arena = packer->entry.arena;
        position = packer->known.count;
        hasa_name_map_add(arena, &packer->known, hasa_arena_copy(arena, entry, packer->entry.length), position);
        hasa_text_add(packer->out, position ? ",\n" : "");
        for (; *entry; entry++) {
            if (*entry == '<')
                hasa_text_add(packer->out, "\\u003c");
            else
                hasa_text_add_char(packer->out, *entry);
        }
    }
    packer->entry.length = 0;
    return position;
}

static void write_reference(Text *out, size_t position)
{
    hasa_text_add_char(out, '[');
    hasa_text_add_unsigned(out, position);
    hasa_text_add_char(out, ']');
}

static size_t pack_keys(Packer *packer, const Data *object)
{
    hasa_text_add(&packer->entry, "[null");
    for (uint32_t i = 0; i < object->count; i++) {
        hasa_text_add_char(&packer->entry, ',');
        write_string(&packer->entry, object->entries[i].key);
    }
    return finish_entry(packer);
}

static bool is_container(Datum datum)
{
    return datum.kind == DATUM_LIST || datum.kind == DATUM_OBJECT;
}

static size_t pack(Packer *packer, const Data *data)
{
    Text *entry = &packer->entry;
    size_t *positions = ARENA_ARRAY(entry->arena, size_t, data->count);
    for (uint32_t i = 0; i < data->count; i++)
        if (is_container(data->entries[i].value))
            positions[i] = pack(packer, data->entries[i].value.node);

    if (data->self.kind == DATUM_OBJECT) {
        size_t keys = pack_keys(packer, data);
        hasa_text_add_char(entry, '[');
        write_reference(entry, keys);
    } else {
        hasa_text_add(entry, "[null");
    }
    for (uint32_t i = 0; i < data->count; i++) {
        hasa_text_add_char(entry, ',');
        if (is_container(data->entries[i].value))
            write_reference(entry, positions[i]);
        else
            write_datum(entry, data->entries[i].value, 0);
    }
    return finish_entry(packer);
}

void hasa_data_write_packed(const Data *data, Text *out)
{
    hasa_text_add_char(out, '[');
    pack(&(Packer){.out = out, .entry = {.arena = out->arena}}, data);
    hasa_text_add_char(out, ']');
}
