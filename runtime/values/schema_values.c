#include "values/schema_values.h"

typedef struct SchemaVisit {
    const HasaSchema *schema;
    HasaSchemaValueFn *visit;
    void *user;
} SchemaVisit;

static void visit_schema_value(const SchemaVisit *walk, const HasaShape *shape, const void *start, size_t offset)
{
    if (shape)
        walk->visit(walk->user, shape, start ? (const unsigned char *)start + offset : NULL);
}

static void visit_shape_values(const SchemaVisit *walk, const HasaShape *shape)
{
    visit_schema_value(walk, shape, shape->defaults, 0);
    for (size_t i = 0; i < shape->own_field_count; i++) {
        const HasaField *field = &shape->own_fields[i];
        const HasaShape *bounded = field->map ? field->shape->own_fields[HASA_MAP_VALUE].shape : field->shape;
        visit_schema_value(walk, bounded, field->min, 0);
        visit_schema_value(walk, bounded, field->max, 0);
    }
}

static void visit_child_values(const SchemaVisit *walk, const HasaChildInfo *child)
{
    const HasaSchema *schema = walk->schema;
    const HasaTypeInfo *type = &schema->types[child->type];
    visit_schema_value(walk, HASA_BUILTIN(ENTITY_TYPE), &child->type, 0);
    visit_schema_value(walk, HASA_BUILTIN(STATE), &child->state, 0);
    visit_schema_value(walk, schema->common.shape, child->common, 0);
    for (size_t i = 0; child->parts && i < type->part_count; i++) {
        const HasaChildPart *part = &child->parts[i];
        visit_schema_value(walk, HASA_BUILTIN(UINT16), &part->component, 0);
        visit_schema_value(walk, HASA_BUILTIN(BOOL), &part->disabled, 0);
        visit_schema_value(walk, schema->components[part->component].shape, part->values, 0);
    }
    for (size_t i = 0; child->children && i < type->child_count; i++)
        visit_child_values(walk, &child->children[i]);
}

static void visit_type_values(const SchemaVisit *walk, const HasaTypeInfo *type)
{
    const HasaSchema *schema = walk->schema;
    visit_schema_value(walk, schema->common.shape, type->defaults, 0);
    visit_schema_value(walk, HASA_BUILTIN(STATE), type->defaults, type->state_offset);
    visit_schema_value(walk, schema->props.shape, type->props, 0);
    for (size_t i = 0; i < type->part_count; i++) {
        const HasaPartInfo *part = &type->parts[i];
        const HasaComponentInfo *component = &schema->components[part->component];
        visit_schema_value(walk, HASA_BUILTIN(BOOL), &part->disabled, 0);
        visit_schema_value(walk, part->def_offset ? component->shape : NULL, type->defaults, part->def_offset);
        visit_schema_value(walk, component->props_shape, type->props, part->props_offset);
    }
    for (size_t i = 0; i < type->child_count; i++)
        visit_child_values(walk, &type->children[i]);
}

void hasa_visit_schema_values(const HasaSchema *schema, HasaSchemaValueFn *visit, void *user)
{
    const SchemaVisit walk = {schema, visit, user};
    for (size_t i = 0; i < schema->shape_count; i++)
        visit_shape_values(&walk, &schema->shapes[i]);
    visit_schema_value(&walk, schema->globals.shape, schema->globals.defaults, 0);
    visit_schema_value(&walk, schema->common.shape, schema->common.defaults, 0);
    for (size_t i = 1; i < schema->component_count; i++) {
        const HasaComponentInfo *component = &schema->components[i];
        visit_schema_value(&walk, component->shape, component->defaults, 0);
        visit_schema_value(&walk, component->props_shape, component->props, 0);
    }
    for (size_t i = 1; i < schema->type_count; i++)
        visit_type_values(&walk, &schema->types[i]);
    for (size_t i = 1; i < schema->data_count; i++) {
        const HasaDataInfo *table = &schema->data[i];
        for (uint32_t id = 1; id <= table->count; id++)
            visit_schema_value(&walk, table->shape, hasa_entry_values(schema, table, id), 0);
    }
}
