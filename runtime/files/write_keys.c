/* Lists a shape's saved fields with their keys once for each save, since most shapes are written many times. */
#include "files/writer.h"

#include "values/fields.h"

typedef struct Listing {
    Arena *arena;
    const HasaShape *shape;
    SavedFields *fields;
} Listing;

static SavedField describe_field(Arena *arena, const HasaShape *owner, const HasaField *field, bool is_first)
{
    const char *key = hasa_arena_format(arena, "%s%s%s", is_first ? "" : ", ", owner->is_array ? "" : field->name,
                                        owner->is_array ? "" : ": ");
    size_t length = strlen(key);
    char *padded = ARENA_ARRAY(arena, char, length + SHORT_TEXT);
    memcpy(padded, key, length + 1);
    return (SavedField){field, padded, length, hasa_item_writer(field->shape)};
}

static void list_fields(void *context)
{
    Listing *listing = context;
    SavedFields *fields = ARENA_NEW(listing->arena, SavedFields);
    fields->shape = listing->shape;
    for (HasaFieldIter it = hasa_fields(listing->shape, NULL, HASA_STATE_ONLY); hasa_field_next(&it);) {
        SavedField field = describe_field(listing->arena, listing->shape, it.field, fields->count == 0);
        *ARENA_PUSH(listing->arena, SavedField, fields->items, fields->count) = field;
    }
    listing->fields = fields;
}

const SavedFields *hasa_list_saved_fields(Writer *writer, const HasaShape *shape, const SavedFields **bucket)
{
    static const SavedFields none = {0};
    Listing listing = {&writer->job.arena, shape, NULL};
    if (writer->result == HASA_OK)
        writer->result = hasa_job_try(&writer->job, list_fields, &listing);
    if (!listing.fields)
        return &none;
    listing.fields->next = *bucket;
    *bucket = listing.fields;
    return listing.fields;
}
