/* A batch is coded one field at a time. The items of its lists, buffers and long arrays are gathered into an inner
 * batch, across all its values, so that they make columns too. */
#include "wire/value_coder.h"

#include "values/maps.h"
#include "wire/number_coder.h"

enum { POINTER_WEIGHT = 24, BATCH_WEIGHT = 32 * 1024, LONGEST_ARRAY_OF_COLUMNS = 16, DEEPEST_BATCH = 1024 };

/* What a string or list is sent as. From SENT_BEFORE on, that plus the number of an earlier one. */
enum { SENT_AS_EXPECTED, SENT_AS_NULL, SENT_NOW, SENT_BEFORE };

/* One field in each value of a batch, or each value itself. */
typedef struct CodedField {
    const HasaShape *shape;
    size_t offset;
    const char *name;
} CodedField;

static void code_field(HasaValueCoder *values, HasaValueBatch *batch, CodedField field);

uint64_t hasa_weight_of(const HasaShape *shape)
{
    if (shape && !hasa_has_fields(shape)) {
        bool is_pointer =
            shape->kind == HASA_KIND_STRING || shape->kind == HASA_KIND_TEXT || shape->kind == HASA_KIND_OPAQUE;
        return is_pointer ? POINTER_WEIGHT : shape->size;
    }
    uint64_t weight = 1;
    for (; shape; shape = shape->parent) {
        for (size_t i = 0; i < shape->own_field_count; i++) {
            const HasaField *field = &shape->own_fields[i];
            weight += field->list || field->buffer ? POINTER_WEIGHT
                                                   : hasa_weight_of(field->shape) * (field->array ? field->array : 1);
        }
    }
    return weight;
}

/* Batches */

static HasaValueBatch *start_batch_at(HasaValueCoder *values, HasaValueBatch **place, const void *defaults)
{
    HasaCoder *coder = values->coder;
    if (!*place && ++values->depth > DEEPEST_BATCH)
        hasa_coder_fail(coder, HASA_BAD_ARGUMENT, "its values lie too deep in each other");
    if (!*place && hasa_add_weight(coder, 1, BATCH_WEIGHT)) {
        *place = hasa_coder_allocate(coder, sizeof **place, sizeof(uint64_t));
        if (*place)
            (*place)->inner = NULL;
    }
    if (!*place || !hasa_coding(coder))
        return NULL;
    (*place)->count = 0;
    (*place)->defaults = defaults;
    (*place)->expects_only_defaults = false;
    return *place;
}

HasaValueBatch *hasa_begin_batch(HasaValueCoder *values, const void *defaults)
{
    return start_batch_at(values, &values->outermost, defaults);
}

static void flush_batch(HasaValueCoder *values, HasaValueBatch *batch, CodedField field)
{
    if (batch && batch->count) {
        code_field(values, batch, field);
        batch->count = 0;
    }
}

void hasa_code_batch(HasaValueCoder *values, HasaValueBatch *batch, const HasaShape *shape)
{
    flush_batch(values, batch, (CodedField){shape, 0, shape->name});
}

/* What a value is expected to be where the base has none. NULL after a failure. */
static const void *blank_value(HasaValueCoder *values, const HasaShape *shape)
{
    if (shape->defaults && shape->kind == HASA_KIND_STRUCT)
        return shape->defaults;
    if (shape->size > values->zero_count) {
        unsigned char *zeros = hasa_coder_allocate(values->coder, shape->size, sizeof(uint64_t));
        values->zeros = zeros ? memset(zeros, 0, shape->size) : NULL;
        values->zero_count = zeros ? shape->size : 0;
    }
    return values->zeros;
}

static HasaValueBatch *begin_inner_batch(HasaValueCoder *values, HasaValueBatch *outer, const HasaShape *shape)
{
    return start_batch_at(values, &outer->inner, blank_value(values, shape));
}

static void gather_items(HasaValueCoder *values, HasaValueBatch *inner, CodedField item, HasaList items,
                         HasaList expected)
{
    for (size_t i = 0, at = 0; i < items.count && hasa_coding(values->coder); i++, at += item.shape->size) {
        inner->values[inner->count] = (unsigned char *)items.items + at;
        inner->expected[inner->count] =
            i < expected.count ? (const unsigned char *)expected.items + at : inner->defaults;
        if (++inner->count == HASA_COLUMN_LENGTH)
            flush_batch(values, inner, item);
    }
}

/* A list or a container that has a count but no items is empty. */
static HasaList load_items(const unsigned char *address)
{
    HasaList list;
    memcpy(&list, address, sizeof list);
    return (HasaList){list.items, list.items ? list.count : 0};
}

/* Memory for items that are about to be unpacked, whose weight has been added. */
static HasaList new_items(HasaCoder *coder, const HasaShape *shape, uint64_t count)
{
    if (count > SIZE_MAX / shape->size)
        hasa_coder_fail_memory(coder);
    void *items = count ? hasa_coder_allocate(coder, (size_t)count * shape->size, shape->align) : NULL;
    if (!items)
        return (HasaList){NULL, 0};
    HasaValues made = {shape, memset(items, 0, (size_t)count * shape->size), (size_t)count};
    for (size_t i = 0; shape->holds & HASA_HOLDS_LOCAL && shape->defaults && i < made.count; i++)
        hasa_copy_local(shape, hasa_item(made, i), shape->defaults);
    return (HasaList){items, made.count};
}

/* Strings and lists that are sent once */

static void note_sent(HasaValueCoder *values, HasaValues list)
{
    if (values->sent_count == values->sent_capacity) {
        size_t capacity = 2 * values->sent_capacity + 16;
        HasaValues *sent = hasa_coder_allocate(values->coder, capacity * sizeof *sent, sizeof(uint64_t));
        if (!sent)
            return;
        if (values->sent_count)
            memcpy(sent, values->sent, values->sent_count * sizeof *sent);
        values->sent = sent;
        values->sent_capacity = capacity;
    }
    values->sent[values->sent_count++] = list;
}

/* A string has no shape. Equal contents need not lie at one address, and which do depends on the compiler. */
static uint64_t choose_how_to_send(HasaValueCoder *values, HasaValues list, uint64_t hash)
{
    void *high_bits = (void *)(uintptr_t)(hash >> 32 | 1); /* NOLINT(performance-no-int-to-ptr): only a key */
    HasaValues key = {list.shape, high_bits, (uint32_t)hash};
    uint64_t number;
    if (!hasa_list_map_find(&values->numbers_by_hash, key, &number)) {
        if (!hasa_list_map_add(&values->numbers_by_hash, key, values->sent_count))
            hasa_coder_fail_memory(values->coder);
    } else if (hasa_coding(values->coder) && (list.shape || values->sent[number].address == list.address ||
                                              strcmp(values->sent[number].address, list.address) == 0)) {
        return SENT_BEFORE + number;
    }
    note_sent(values, list);
    return SENT_NOW;
}

static HasaList sent_before(const HasaValueCoder *values, uint64_t how, const HasaShape *shape)
{
    if (how - SENT_BEFORE < values->sent_count && values->sent[how - SENT_BEFORE].shape == shape)
        return (HasaList){values->sent[how - SENT_BEFORE].address, values->sent[how - SENT_BEFORE].count};
    hasa_coder_fail_damaged(values->coder);
    return (HasaList){NULL, 0};
}

void hasa_end_value_coder(HasaValueCoder *values)
{
    hasa_list_map_free(&values->numbers_by_hash);
    hasa_list_map_free(&values->walked);
}

/* Codes the first `count` of a batch's notes, and leaves them there. */
static void code_notes(HasaCoder *coder, HasaValueBatch *batch, size_t count)
{
    if (!coder->is_unpacking)
        memcpy(coder->column, batch->notes, count * sizeof(uint64_t));
    hasa_code_whole_column(coder, count);
    memcpy(batch->notes, coder->column, count * sizeof(uint64_t));
}

/* Strings and text */

static const char *load_chars(const unsigned char *address)
{
    const char *chars;
    memcpy(&chars, address, sizeof chars);
    return chars;
}

/* Unpacking gives a copy that ends in a NUL. */
static const char *code_chars(HasaCoder *coder, const char *chars, uint64_t length)
{
    if (coder->is_unpacking && length > (uint64_t)(coder->end - coder->next))
        hasa_coder_fail_damaged(coder);
    const char *bytes = length ? hasa_code_bytes(coder, chars, (size_t)length) : "";
    if (!coder->is_unpacking || !hasa_coding(coder))
        return chars;
    char *copy = hasa_coder_allocate(coder, (size_t)length + 1, 1);
    if (memchr(bytes, 0, (size_t)length))
        hasa_coder_fail_damaged(coder);
    if (copy) {
        memcpy(copy, bytes, (size_t)length);
        copy[length] = '\0';
    }
    return copy;
}

static uint64_t how_to_send_string(HasaValueCoder *values, const char *string, const char *expected)
{
    if (string == expected || (string && expected && strcmp(string, expected) == 0))
        return SENT_AS_EXPECTED;
    if (!string)
        return SENT_AS_NULL;
    uint64_t hash = hasa_hash_shared_string(string, &(HasaHasher){.walked = &values->walked});
    return choose_how_to_send(values, (HasaValues){NULL, (void *)string, 0}, hash);
}

static void code_strings(HasaValueCoder *values, HasaValueBatch *batch, size_t offset)
{
    HasaCoder *coder = values->coder;
    for (size_t i = 0; !coder->is_unpacking && i < batch->count; i++)
        batch->notes[i] =
            how_to_send_string(values, load_chars(batch->values[i] + offset), load_chars(batch->expected[i] + offset));
    code_notes(coder, batch, batch->count);
    size_t new_count = 0;
    for (size_t i = 0; i < batch->count; i++)
        if (batch->notes[i] == SENT_NOW)
            coder->column[new_count++] = coder->is_unpacking ? 0 : strlen(load_chars(batch->values[i] + offset));
    hasa_code_whole_column(coder, new_count);
    for (size_t i = 0, at = 0; i < batch->count && hasa_coding(coder); i++) {
        uint64_t how = batch->notes[i];
        const char *string = how == SENT_AS_EXPECTED ? load_chars(batch->expected[i] + offset) : NULL;
        if (how == SENT_NOW)
            string = code_chars(coder, load_chars(batch->values[i] + offset), coder->column[at++]);
        if (!coder->is_unpacking)
            continue;
        if (how == SENT_NOW)
            note_sent(values, (HasaValues){NULL, (void *)string, 0});
        else if (how >= SENT_BEFORE)
            string = sent_before(values, how, NULL).items;
        memcpy(batch->values[i] + offset, &string, sizeof string);
    }
}

/* Each is 0 if it is as expected, or else one more than its length. */
static void code_texts(HasaCoder *coder, const HasaValueBatch *batch, size_t offset)
{
    for (size_t i = 0; !coder->is_unpacking && i < batch->count; i++) {
        const char *chars = hasa_load_string(batch->values[i] + offset);
        coder->column[i] = strcmp(chars, hasa_load_string(batch->expected[i] + offset)) ? strlen(chars) + 1 : 0;
    }
    hasa_code_whole_column(coder, batch->count);
    for (size_t i = 0; i < batch->count && hasa_coding(coder); i++) {
        const char *chars = hasa_load_string(batch->expected[i] + offset);
        if (coder->column[i])
            chars = code_chars(coder, load_chars(batch->values[i] + offset), coder->column[i] - 1);
        else if (batch->expected[i] == batch->defaults)
            hasa_add_weight(coder, strlen(chars), 1);
        if (coder->is_unpacking && hasa_coding(coder))
            memcpy(batch->values[i] + offset, &(HasaText){chars, strlen(chars), 0}, sizeof(HasaText));
    }
}

/* Lists, buffers, maps and arrays */

static uint64_t how_to_send_list(HasaValueCoder *values, const HasaShape *shape, HasaList list, HasaList expected)
{
    if (list.count == expected.count && (!list.count || list.items == expected.items))
        return SENT_AS_EXPECTED;
    if (!list.count)
        return SENT_AS_NULL;
    const HasaHasher hasher = {.is_exact = true, .walked = &values->walked};
    HasaValues items = {shape, (void *)list.items, list.count},
               others = {shape, (void *)expected.items, expected.count};
    uint64_t hash = hasa_hash_list(items, &hasher);
    if (list.count == expected.count && hash == hasa_hash_list(others, &hasher))
        return SENT_AS_EXPECTED;
    return choose_how_to_send(values, items, hash);
}

static void code_gathered_items(HasaValueCoder *values, HasaValueBatch *batch, CodedField field, bool only_new)
{
    HasaValueBatch *inner = NULL;
    CodedField item = {field.shape, 0, field.name};
    for (size_t i = 0; i < batch->count && hasa_coding(values->coder); i++) {
        HasaList items = load_items(batch->values[i] + field.offset);
        if (!items.count || (only_new && batch->notes[i] != SENT_NOW))
            continue;
        inner = inner ? inner : begin_inner_batch(values, batch, field.shape);
        if (inner)
            gather_items(values, inner, item, items, load_items(batch->expected[i] + field.offset));
    }
    flush_batch(values, inner, item);
}

static void code_lists(HasaValueCoder *values, HasaValueBatch *batch, CodedField field)
{
    HasaCoder *coder = values->coder;
    for (size_t i = 0; !coder->is_unpacking && i < batch->count; i++)
        batch->notes[i] = how_to_send_list(values, field.shape, load_items(batch->values[i] + field.offset),
                                           load_items(batch->expected[i] + field.offset));
    code_notes(coder, batch, batch->count);
    size_t new_count = 0;
    for (size_t i = 0; i < batch->count; i++)
        if (batch->notes[i] == SENT_NOW)
            coder->column[new_count++] = load_items(batch->values[i] + field.offset).count;
    hasa_code_whole_column(coder, new_count);
    uint64_t weight = new_count ? hasa_weight_of(field.shape) : 0;
    for (size_t i = 0, at = 0; i < batch->count && hasa_coding(coder); i++) {
        uint64_t how = batch->notes[i], count = how == SENT_NOW ? coder->column[at++] : 0;
        if (!hasa_add_weight(coder, count, weight) || !hasa_add_weight(coder, how == SENT_NOW, 8 * POINTER_WEIGHT) ||
            !coder->is_unpacking)
            continue;
        HasaList list = how == SENT_AS_EXPECTED ? load_items(batch->expected[i] + field.offset)
                        : how >= SENT_BEFORE    ? sent_before(values, how, field.shape)
                                                : new_items(coder, field.shape, count);
        if (how == SENT_NOW)
            note_sent(values, (HasaValues){field.shape, (void *)list.items, list.count});
        memcpy(batch->values[i] + field.offset, &list, sizeof list);
    }
    code_gathered_items(values, batch, field, true);
}

static void code_buffers(HasaValueCoder *values, HasaValueBatch *batch, CodedField field, bool is_map)
{
    HasaCoder *coder = values->coder;
    for (size_t i = 0; !coder->is_unpacking && i < batch->count; i++)
        coder->column[i] = (uint64_t)load_items(batch->values[i] + field.offset).count -
                           load_items(batch->expected[i] + field.offset).count;
    hasa_code_whole_column(coder, batch->count);
    uint64_t weight = hasa_weight_of(field.shape);
    for (size_t i = 0; i < batch->count; i++) {
        uint64_t expected = load_items(batch->expected[i] + field.offset).count, count = coder->column[i] + expected;
        uint64_t in_base = batch->expected[i] == batch->defaults ? 0 : expected;
        if (!hasa_add_weight(coder, count > in_base ? count - in_base : 0, weight))
            return;
        if (coder->is_unpacking) {
            HasaList items = new_items(coder, field.shape, count);
            memcpy(batch->values[i] + field.offset, &(HasaBuffer){(void *)items.items, items.count, 0},
                   sizeof(HasaBuffer));
        }
    }
    code_gathered_items(values, batch, field, false);
    for (size_t i = 0; is_map && coder->is_unpacking && i < batch->count && hasa_coding(coder); i++) {
        HasaList items = load_items(batch->values[i] + field.offset);
        if (!hasa_is_valid_map((HasaValues){field.shape, (void *)items.items, items.count}))
            hasa_coder_fail(coder, HASA_BAD_ARGUMENT, "the keys of the map '%s' are out of order, or one is null",
                            field.name);
    }
}

void hasa_code_items(HasaValueCoder *values, HasaValues *items)
{
    HasaBuffer buffer = {items->address, items->count, 0}, none = {NULL, 0, 0};
    HasaValueBatch *batch = hasa_begin_batch(values, &none);
    if (!batch)
        return;
    batch->values[0] = (unsigned char *)&buffer;
    batch->expected[batch->count++] = batch->defaults;
    code_buffers(values, batch, (CodedField){items->shape, 0, items->shape->name}, false);
    *items = (HasaValues){items->shape, buffer.items, buffer.count};
}

static void code_arrays(HasaValueCoder *values, HasaValueBatch *batch, CodedField field, size_t length)
{
    if (length <= LONGEST_ARRAY_OF_COLUMNS) {
        for (size_t i = 0; i < length; i++, field.offset += field.shape->size)
            code_field(values, batch, field);
        return;
    }
    HasaValueBatch *inner = start_batch_at(values, &batch->inner, NULL);
    CodedField item = {field.shape, 0, field.name};
    for (size_t i = 0; inner && i < batch->count; i++)
        gather_items(values, inner, item, (HasaList){batch->values[i] + field.offset, length},
                     (HasaList){batch->expected[i] + field.offset, length});
    flush_batch(values, inner, item);
}

/* Structs and one_ofs */

static void code_member(HasaValueCoder *values, HasaValueBatch *batch, const HasaField *member, size_t start)
{
    CodedField field = {member->shape, start + member->offset, member->name};
    if (!hasa_coding(values->coder))
        return;
    if (member->list)
        code_lists(values, batch, field);
    else if (member->buffer)
        code_buffers(values, batch, field, member->map);
    else
        code_arrays(values, batch, field, member->array ? member->array : 1);
}

/* The kinds, and then the values of one kind after another. */
static void code_one_ofs(HasaValueCoder *values, HasaValueBatch *batch, CodedField field)
{
    hasa_code_numbers(values->coder, batch, HASA_BUILTIN(INT32), field.offset, field.name);
    for (size_t i = 0; i < batch->count; i++) {
        batch->notes[i] = (uintptr_t)hasa_reflect_choice(field.shape, batch->values[i] + field.offset);
        if (!batch->notes[i] && values->coder->is_unpacking)
            hasa_coder_fail(values->coder, HASA_BAD_ARGUMENT, "field '%s' is of no kind that %s has", field.name,
                            field.shape->name);
    }
    for (size_t first = 0; first < batch->count; first++) {
        const HasaField *kind = hasa_reflect_choice(field.shape, batch->values[first] + field.offset);
        HasaValueBatch *inner = batch->notes[first] ? begin_inner_batch(values, batch, field.shape) : NULL;
        for (size_t i = first; inner && i < batch->count; i++) {
            if (batch->notes[i] != (uintptr_t)kind)
                continue;
            const unsigned char *expected = batch->expected[i] + field.offset;
            batch->notes[i] = 0;
            inner->values[inner->count] = batch->values[i] + field.offset;
            inner->expected[inner->count++] =
                hasa_reflect_choice(field.shape, expected) == kind ? expected : inner->defaults;
        }
        if (inner)
            code_member(values, inner, kind, 0);
    }
}

static void code_field(HasaValueCoder *values, HasaValueBatch *batch, CodedField field)
{
    if (!hasa_coding(values->coder))
        return;
    switch (field.shape->kind) {
    case HASA_KIND_STRUCT:
        for (HasaFieldIter it = hasa_fields(field.shape, NULL, HASA_STATE_ONLY); hasa_field_next(&it);)
            code_member(values, batch, it.field, field.offset);
        break;
    case HASA_KIND_ONE_OF:
        code_one_ofs(values, batch, field);
        break;
    case HASA_KIND_STRING:
        code_strings(values, batch, field.offset);
        break;
    case HASA_KIND_TEXT:
        code_texts(values->coder, batch, field.offset);
        break;
    default:
        hasa_code_numbers(values->coder, batch, field.shape, field.offset, field.name);
    }
}
