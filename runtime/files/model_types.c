/* The types, fields and data tables of a model that is made from a schema's tables. */
#include "files/world_model.h"

#include "schema/lookup.h"
#include "schema/value.h"
#include "values/fields.h"

Names hasa_model_names(Arena *arena, HasaOldNames names)
{
    Name *items = NULL;
    size_t count = 0;
    while (names && names[count]) {
        const char *text = names[count];
        ARENA_PUSH(arena, Name, items, count)->text = text;
    }
    return (Names){items, count};
}

Header hasa_model_header(Arena *arena, const char *name, HasaOldNames was, HasaOldNames retired)
{
    return (Header){.name = name, .was = hasa_model_names(arena, was), .retired = hasa_model_names(arena, retired)};
}

static const Type *type_of(const Modelling *modelling, const HasaShape *shape)
{
    if (shape->kind == HASA_KIND_ENTRY)
        return &modelling->tables[shape->table].reference;
    return shape->is_builtin ? hasa_builtin_type(shape->kind) : hasa_find_type(modelling->model, shape->name);
}

static void add_of(const Model *model, const char *name, Field *field)
{
    field->of_any = name && field->type->kind != HASA_KIND_ENTITY_TYPE;
    if (name && !field->of_any)
        field->of =
            (Term){.component = hasa_find_component(model, name), .interface = hasa_find_interface(model, name)};
}

void hasa_model_fields(Modelling *modelling, const HasaShape *shape, const Fields *inherited, Fields *fields)
{
    size_t count = shape ? shape->own_field_count : 0;
    Field *items = ARENA_ARRAY(modelling->arena, Field, count);
    *fields = (Fields){.items = items, .count = count, .inherited = inherited};
    fields->first = inherited ? hasa_field_count(inherited) : 0;
    for (size_t i = 0; i < count; i++) {
        const HasaField *field = &shape->own_fields[i];
        const HasaShape *item = field->map ? field->shape->own_fields[HASA_MAP_VALUE].shape : field->shape;
        const Type *type = type_of(modelling, item);
        items[i] = (Field){
            .header = hasa_model_header(modelling->arena, field->name, field->was, NULL),
            .type = type,
            .array = field->array,
            .list = field->list && !field->map,
            .buffer = field->buffer && !field->map,
            .key = field->map ? type_of(modelling, field->shape->own_fields[HASA_MAP_KEY].shape) : NULL,
            .constant = field->map && field->list,
            .local = field->local,
            .required = field->required,
            .has_default = field->has_default,
            .min = field->min ? hasa_load_item(&modelling->values, type, item, field->min) : NULL,
            .max = field->max ? hasa_load_item(&modelling->values, type, item, field->max) : NULL,
        };
        add_of(modelling->model, field->of, &items[i]);
        hasa_name_map_add(modelling->arena, &fields->by_name, field->name, i);
    }
}

const Value *hasa_model_defaults(Modelling *modelling, const Fields *fields, const HasaShape *shape,
                                 const void *defaults)
{
    const Value *record = hasa_load_record(&modelling->values, fields, shape, defaults, NULL);
    for (size_t i = 0; i < fields->count; i++)
        ((Field *)fields->items)[i].initial = record->items[fields->first + i];
    return record;
}

static void add_constants(Arena *arena, const HasaShape *shape, Type *type)
{
    Constant *constants = ARENA_ARRAY(arena, Constant, shape->constant_count);
    for (size_t i = 0; i < shape->constant_count; i++) {
        const HasaConstant *constant = &shape->constants[i];
        constants[i] = (Constant){hasa_model_header(arena, constant->name, constant->was, NULL), constant->value};
        hasa_name_map_add(arena, &type->constants_by_name, constant->name, i);
    }
    type->constants = constants;
    type->constant_count = shape->constant_count;
    if (type->kind == HASA_KIND_ENUM && type->constant_count && constants[0].number) {
        Value *first = ARENA_NEW(arena, Value);
        first->integer = constants[0].number;
        type->initial = first;
    }
}

static void outline_type(Arena *arena, const HasaShape *shape, Type *type)
{
    type->header = hasa_model_header(arena, shape->name, shape->was, shape->retired);
    type->kind = shape->kind;
    type->size = shape->size;
    type->array = shape->is_array ? shape->own_fields[0].array : 0;
    type->initial = hasa_builtin_type(HASA_KIND_INT)->initial;
    add_constants(arena, shape, type);
}

static const Value *initial_of_kind(Modelling *modelling, const Field *field, const HasaField *place)
{
    HasaField alone = *place;
    alone.offset = 0;
    if (place->initial)
        return hasa_load_field(&modelling->values, field, &alone, place->initial);
    return hasa_has_items(field) ? hasa_compound_value(modelling->arena, field, NULL, 0, (Location){0})
                                 : field->type->initial;
}

static void set_initial(Modelling *modelling, const HasaShape *shape, Type *type)
{
    if (type->kind == HASA_KIND_STRUCT)
        type->initial = hasa_model_defaults(modelling, &type->fields, shape, shape->defaults);
    if (type->kind != HASA_KIND_ONE_OF)
        return;
    for (size_t i = 0; i < type->fields.count; i++)
        ((Field *)type->fields.items)[i].initial =
            initial_of_kind(modelling, &type->fields.items[i], &shape->own_fields[i]);
    type->initial = hasa_load_item(&modelling->values, type, shape, shape->defaults);
}

static void add_record(Modelling *modelling, const HasaShape *shape, Type *type)
{
    outline_type(modelling->arena, shape, type);
    hasa_model_fields(modelling, shape, NULL, &type->fields);
    set_initial(modelling, shape, type);
}

/* Gives a table its entries without their values, so that any value can name one. */
static void declare_entries(Modelling *modelling, const HasaDataInfo *info, DataTable *table)
{
    DataEntry *entries = ARENA_ARRAY(modelling->arena, DataEntry, info->count);
    const DataEntry **listed = ARENA_ARRAY(modelling->arena, const DataEntry *, info->count);
    for (size_t i = 0; i < info->count; i++) {
        const HasaEntryInfo *entry = &info->entries[i + 1];
        entries[i] = (DataEntry){.header = hasa_model_header(modelling->arena, entry->name, entry->was, NULL),
                                 .id = (uint16_t)(i + 1)};
        listed[i] = &entries[i];
        hasa_name_map_add(modelling->arena, &table->entries_by_name, entry->name, i);
    }
    table->entries = listed;
    table->entry_count = info->count;
    outline_type(modelling->arena, info->id_shape, &table->reference);
    table->reference.table = table;
}

static void fill_table(Modelling *modelling, const HasaDataInfo *info, DataTable *table)
{
    add_record(modelling, info->shape, &table->record);
    for (uint32_t id = 1; id <= info->count; id++)
        ((DataEntry *)table->entries[id - 1])->values =
            hasa_load_record(&modelling->values, &table->record.fields, info->shape,
                             hasa_entry_values(modelling->schema, info, id), table->record.initial);
}

void hasa_model_types(Modelling *modelling)
{
    const HasaSchema *schema = modelling->schema;
    Model *model = modelling->model;
    for (size_t id = 1; id < schema->data_count; id++)
        declare_entries(modelling, &schema->data[id], &modelling->tables[id]);
    for (uint32_t i = 0; i < model->type_count; i++) {
        outline_type(modelling->arena, &schema->shapes[i], &modelling->types[i]);
        modelling->types[i].index = i;
    }
    for (size_t i = 0; i < model->type_count; i++)
        hasa_model_fields(modelling, &schema->shapes[i], NULL, &modelling->types[i].fields);
    for (size_t i = 0; i < model->type_count; i++)
        set_initial(modelling, &schema->shapes[i], &modelling->types[i]);
    add_record(modelling, schema->globals.shape, &model->globals);
    add_record(modelling, schema->common.shape, &model->common);
    add_record(modelling, schema->props.shape, &model->props);
    for (size_t id = 1; id < schema->data_count; id++)
        fill_table(modelling, &schema->data[id], &modelling->tables[id]);
}
