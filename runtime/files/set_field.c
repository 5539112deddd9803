/* Sets one value, by its path, from YAML text. */
#include "hasa_yaml.h"

#include "base/unicode.h"
#include "files/store.h"
#include "files/tuning/pins.h"
#include "files/world_model.h"
#include "scenes/scenes.h"
#include "schema/lookup.h"
#include "schema/value.h"
#include "values/containers.h"
#include "yaml/number.h"

#include <stdlib.h>

typedef struct Setting {
    FileJob job; /* its path is the value's */
    Store store;
    Scene scene;
    HasaEntity entity;
    const char *text;
    Pin pin;
    const unsigned char *record; /* that the pin is in */
    const HasaShape *shape;
} Setting;

/* A field of the struct at `record`. */
typedef struct Target {
    Field field;
    HasaField place;
    unsigned char *record;
} Target;

static _Noreturn void refuse(Setting *setting, const char *problem)
{
    FileJob *job = &setting->job;
    job->reported = hasa_fail(job->world, HASA_BAD_ARGUMENT, "%s: '%s': %s", job->call, job->path, problem);
    hasa_arena_fail(&job->arena);
}

/* An id, a handle as saves spell it, or a handle's bits as hasa_dump prints them. */
static bool find_entity(Scene *scene, const char *id, uint64_t *handle, const EntityType **type)
{
    HasaEntity entity = {0};
    Integer bits = {0};
    *type = NULL;
    if (hasa_scene_look_up(((Setting *)scene->user)->job.world, (HasaScene){0}, id, &entity)) {
        *handle = entity.bits;
        return true;
    }
    *handle = strncmp(id, "0x", 2) == 0 && hasa_parse_integer(id, &bits) == NUMBER_OK ? bits.magnitude
                                                                                      : hasa_spelt_handle(id);
    return *handle != 0;
}

/* What the text goes on top of. A plain list replaces all the items, so those need not be read. */
static const Value *present_value(Setting *setting, const Target *target)
{
    Arena *arena = &setting->job.arena;
    if (hasa_has_items(&target->field) ? !strpbrk(setting->text, ":{") : target->place.shape->kind == HASA_KIND_TEXT)
        return hasa_compound_value(arena, NULL, NULL, 0, (Location){0});
    if (hasa_is_container(&target->place) && !hasa_is_intact(setting->job.world, target->record + target->place.offset))
        hasa_job_check(&setting->job, hasa_fail_assigned(setting->job.world, target->record + target->place.offset,
                                                         setting->job.call));
    ValueLoader loader = {.arena = arena, .model = setting->scene.schema.model};
    const Value *value = hasa_load_field(&loader, &target->field, &target->place, target->record);
    if (loader.too_deep)
        refuse(setting, "its lists are nested too deep; does one hold itself?");
    return value;
}

static void pin_bytes(Setting *setting, const unsigned char *address, size_t size)
{
    if (setting->pin.size)
        return;
    setting->pin.offset = (uint32_t)(address - setting->record);
    setting->pin.size = (uint32_t)size;
}

/* The value is made in a copy, so that a failure changes nothing. */
static bool set_value(Setting *setting, Target target)
{
    FileJob *job = &setting->job;
    Scene *scene = &setting->scene;
    HasaType type = hasa_type(job->world, setting->entity);
    const Value *base = present_value(setting, &target);
    const Value *value = hasa_scene_read_value(scene, &job->arena, &job->diagnostics,
                                               (LoneValue){type ? scene->schema.model->entity_types[type - 1] : NULL,
                                                           &target.field, base, job->path, setting->text});
    if (!value)
        return false;
    unsigned char *address = target.record + target.place.offset;
    size_t size = hasa_field_size(&target.place);
    pin_bytes(setting, address, size);
    if (value == base)
        return true;
    target.place.offset = 0;
    void *copy = memcpy(hasa_arena_allocate(&job->arena, 1, size), address, size);
    hasa_store_field(&setting->store, &target.field, &target.place, value, base, copy);
    hasa_store_handles(&setting->store, NULL);
    if (!hasa_is_container(&target.place)) {
        memcpy(address, copy, size);
        return true;
    }
    HasaList contents;
    memcpy(&contents, copy, sizeof contents);
    hasa_job_check(job, hasa_assign_field(job->world, &target.place, address, contents, job->call));
    return true;
}

static bool set_in_field(Setting *setting, Target target, const char *path);

/* `path` starts with the name of one of the record's fields. */
static bool set_in_record(Setting *setting, const Fields *fields, const HasaShape *shape, void *record,
                          const char *path)
{
    Arena *arena = &setting->job.arena;
    size_t length = strcspn(path, ".[");
    const char *name = hasa_arena_copy(arena, path, length);
    size_t position = hasa_field_position(fields, name);
    if (position == NAME_NOT_FOUND) {
        Suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < hasa_field_count(fields); i++)
            hasa_suggest(&suggestion, hasa_field_at(fields, i)->header.name);
        refuse(setting, hasa_arena_format(arena, "%s has no field '%s'%s", shape->name, name,
                                          hasa_did_you_mean(arena, &suggestion)));
    }
    const HasaField *place = hasa_reflect_field(shape, position);
    if (shape->kind == HASA_KIND_ONE_OF && place != hasa_reflect_choice(shape, record))
        refuse(setting,
               hasa_arena_format(arena, "this %s is of another kind; set it whole, as {%s: ...}", shape->name, name));
    return set_in_field(setting, (Target){*hasa_field_at(fields, position), *place, record}, path + length);
}

/* `path` starts with "[". A list is read-only, so it gets a changed copy. */
static bool set_in_items(Setting *setting, Target target, const char *path)
{
    FileJob *job = &setting->job;
    unsigned char *address = target.record + target.place.offset;
    if (target.place.buffer && !hasa_is_intact(job->world, address))
        hasa_job_check(job, hasa_fail_assigned(job->world, address, job->call));
    HasaValues items = hasa_reflect_values(&target.place, target.record);
    char *end = NULL;
    unsigned long long index = is_ascii_digit(path[1]) ? strtoull(path + 1, &end, 10) : 0;
    if (target.field.key)
        refuse(setting, "that is a map; set one of its items as {key: value}");
    if (!end || *end != ']' || index >= items.count || !items.address)
        refuse(setting, hasa_arena_format(&job->arena, "'%s' has %lu items, so an index must be a number below that",
                                          target.place.name, (unsigned long)items.count));
    if (!target.place.array)
        pin_bytes(setting, address, hasa_field_size(&target.place));
    bool is_list = target.place.list;
    if (is_list)
        items.address = memcpy(hasa_arena_allocate(&job->arena, items.count, items.shape->size), items.address,
                               items.count * items.shape->size);
    target.field.array = target.place.array = target.place.offset = 0;
    target.field.list = target.field.buffer = target.place.list = target.place.buffer = false;
    target.record = hasa_item(items, (size_t)index);
    if (!set_in_field(setting, target, end + 1))
        return false;
    const void *shared = is_list ? hasa_share_list(job->world, items, HASA_WHILE_REACHED) : NULL;
    if (is_list && !shared)
        hasa_arena_fail(&job->arena);
    if (is_list)
        memcpy(address, (const void *)&shared, sizeof shared);
    return true;
}

/* `path` is what follows the field's name. False after a mistake in the value. */
static bool set_in_field(Setting *setting, Target target, const char *path)
{
    const Type *type = target.field.type;
    const HasaShape *shape = target.place.shape;
    unsigned char *address = target.record + target.place.offset;
    if (!*path)
        return set_value(setting, target);
    if (*path == '[' && hasa_has_items(&target.field))
        return set_in_items(setting, target, path);
    if (*path == '[' && shape->is_array)
        return set_in_items(setting, (Target){type->fields.items[0], shape->own_fields[0], address}, path);
    if (*path != '.' || hasa_has_items(&target.field) || !hasa_has_fields(shape))
        refuse(setting,
               hasa_arena_format(&setting->job.arena, "'%s' cannot be followed by '%s'", target.place.name, path));
    return set_in_record(setting, &type->fields, shape, address, path + 1);
}

/* Finds the record that the path's first name stands for, and gives its fields. */
static const Fields *open_record(Setting *setting, const char *name, const char *rest)
{
    HasaWorld *world = setting->job.world;
    const HasaSchema *schema = world->head.schema;
    const Model *model = setting->scene.schema.model;
    HasaRow row = hasa_find_living(world, setting->entity);
    if (!row.chunk) {
        setting->record = world->head.globals;
        setting->shape = schema->globals.shape;
        return &model->globals.fields;
    }
    const EntityType *type = model->entity_types[row.chunk->table->type - 1];
    const Part *part = hasa_find_part(type, name);
    if (!part && strcmp(name, "common") == 0) {
        setting->record = hasa_row_common(row, schema->common.size);
        setting->shape = schema->common.shape;
        return &model->common.fields;
    }
    HasaTrait id = part ? hasa_component_of(row, (size_t)(part - type->parts)) : 0;
    if (!id)
        refuse(setting, hasa_arena_format(&setting->job.arena,
                                          part ? "this %s has nothing in its slot '%s'" : "%s has no part '%s'",
                                          type->header.name, name));
    const Component *component = model->components[id - 1];
    if (hasa_find_field(&component->props, hasa_arena_copy(&setting->job.arena, rest, strcspn(rest, ".["))))
        refuse(setting, "that is a prop, which all entities of a type share; set it in the schema or a mod");
    setting->pin.part = part->symbol->id;
    setting->pin.component = id;
    setting->record = hasa_cell(row, (size_t)(part - type->parts));
    setting->shape = schema->components[id].shape;
    return &component->fields;
}

static void set_path(void *context)
{
    Setting *setting = context;
    FileJob *job = &setting->job;
    const char *dot = strchr(job->path, '.');
    if (!dot)
        refuse(setting, "a path is a part, 'common' or 'globals', then a dot and a field");
    setting->scene.schema = hasa_world_model(job->world, &job->arena);
    if (!hasa_reserve_pins(job->world, 1))
        hasa_arena_fail(&job->arena);
    const Fields *fields =
        open_record(setting, hasa_arena_copy(&job->arena, job->path, (size_t)(dot - job->path)), dot + 1);
    if (set_in_record(setting, fields, setting->shape, (void *)setting->record, dot + 1))
        hasa_add_pin(job->world, setting->pin);
}

HasaResult hasa_set_field(HasaWorld *world, HasaEntity entity, const char *path, const char *value)
{
    static const char call[] = "hasa_set_field", globals[] = "globals.";
    if (!path || !value)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: the %s is NULL", call, path ? "value" : "path");
    if (hasa_is_parallel(world))
        return hasa_fail(world, HASA_BAD_CALL, "%s cannot be called in a parallel method", call);
    if (!hasa_alive(world, entity) && !(hasa_is_null(entity) && strncmp(path, globals, sizeof globals - 1) == 0))
        return HASA_STALE;
    Setting setting = {.entity = entity, .text = value, .pin.entity = entity};
    hasa_job_start(&setting.job, world, call, path);
    setting.job.mistake = HASA_BAD_ARGUMENT;
    setting.store = (Store){.job = &setting.job, .scratch = &setting.job.arena};
    setting.scene = (Scene){.find_outside = find_entity, .user = &setting};
    HasaResult result = hasa_job_try(&setting.job, set_path, &setting);
    hasa_arena_free(&setting.job.arena);
    return result;
}
