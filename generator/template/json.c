#include "base/digits.h"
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
