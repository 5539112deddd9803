#include "tiled/measures.h"

#include "schema/lookup.h"
#include "schema/value.h"
#include "yaml/scalar.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *option, *needs;
} measures[MEASURE_COUNT] = {
    [MEASURE_POSITION] = {"--position", "a struct or array that starts with two numbers, or two numbers such as 'x,y'"},
    [MEASURE_SIZE] = {"--size", "a struct or array that starts with two numbers, or two numbers such as 'w,h'"},
    [MEASURE_ROTATION] = {"--rotation", "a number"},
    [MEASURE_POINTS] = {"--points", "a list, buffer or array whose items start with two numbers"},
};

/* The one or two fields that a measure goes to. */
typedef struct Destination {
    Target targets[2];
    size_t count;
} Destination;

/* Gives NULL, or why the entity lacks one of them. */
static const char *find_destination(const PathRoot *root, const char *paths, Destination *destination)
{
    size_t first_length = strcspn(paths, ",");
    *destination = (Destination){.count = paths[first_length] ? 2 : 1};
    const char *problem =
        hasa_resolve_path(root, hasa_arena_copy(root->arena, paths, first_length), &destination->targets[0]);
    if (!problem && destination->count == 2)
        problem = hasa_resolve_path(root, paths + first_length + 1, &destination->targets[1]);
    return problem;
}

static bool is_ambiguous(const Destination *destination)
{
    return destination->targets[0].is_ambiguous || destination->targets[1].is_ambiguous;
}

static bool is_one_number(const Field *field)
{
    return hasa_is_number(field->type) && !hasa_has_items(field);
}

/* Where two numbers go within a value. A struct takes them in its `x` and `y`, or else in its first two fields. */
typedef struct PairShape {
    const Type *types[2]; /* NULL if they do not fit */
    const char *names[2]; /* NULL in an array */
} PairShape;

static PairShape shape_of_item(const Type *type)
{
    if (type->array >= 2 && hasa_is_number(type->as))
        return (PairShape){.types = {type->as, type->as}};
    if (type->kind != HASA_KIND_STRUCT || type->fields.count < 2)
        return (PairShape){0};
    const Field *x = hasa_find_field(&type->fields, "x"), *y = hasa_find_field(&type->fields, "y");
    if (!x || !y) {
        x = &type->fields.items[0];
        y = &type->fields.items[1];
    }
    if (!is_one_number(x) || !is_one_number(y))
        return (PairShape){0};
    return (PairShape){{x->type, y->type}, {x->header.name, y->header.name}};
}

static PairShape shape_of_field(const Field *field)
{
    if (field->array >= 2 && hasa_is_number(field->type))
        return (PairShape){.types = {field->type, field->type}};
    return hasa_has_items(field) ? (PairShape){0} : shape_of_item(field->type);
}

static bool fits(Measure measure, const Destination *destination)
{
    for (size_t i = 0; i < destination->count; i++)
        if (destination->targets[i].kind != TARGET_FIELD)
            return false;
    const Field *field = destination->targets[0].field;
    if (destination->count == 2)
        return measure <= MEASURE_SIZE && is_one_number(field) && is_one_number(destination->targets[1].field);
    if (measure == MEASURE_POINTS)
        return hasa_has_items(field) && !field->key && shape_of_item(field->type).types[0];
    return measure == MEASURE_ROTATION ? is_one_number(field) : shape_of_field(field).types[0] != NULL;
}

static void report_misfit(Diagnostics *diagnostics, Location at, Measure measure, const char *paths,
                          const EntityType *type)
{
    hasa_error(diagnostics, at, "%s names '%s', which in %s must be %s", measures[measure].option, paths,
               type->header.name, measures[measure].needs);
}

static const char *plug_user_name(const PathRoot *root, const Target *slot)
{
    (void)slot;
    return root->user;
}

/* Whether an entity of this type can have the field, as it starts or with something else plugged into its slots. */
static bool can_have(Arena *arena, const Model *model, const EntityType *type, const char *paths, Destination *found)
{
    PathRoot root = {arena, model, type, plug_user_name, NULL};
    bool has_slot = false;
    for (size_t i = 0; i < type->part_count; i++)
        has_slot |= hasa_part_is_slot(&type->parts[i]);
    for (size_t i = 0; find_destination(&root, paths, found) && !is_ambiguous(found); i++) {
        if (!has_slot || i == model->component_count)
            return false;
        root.user = model->components[i]->header.name;
    }
    return true;
}

bool hasa_check_measures(Diagnostics *diagnostics, const Model *model, const ImportOptions *options)
{
    size_t errors = diagnostics->error_count;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const char *paths = options->fields[measure];
        const EntityType *misfit = NULL;
        bool is_used = !paths;
        for (size_t i = 0; !is_used && i < model->entity_type_count; i++) {
            const EntityType *type = model->entity_types[i];
            Arena scratch = hasa_arena_like(diagnostics->arena);
            Destination destination;
            if (!type->abstract && can_have(&scratch, model, type, paths, &destination)) {
                is_used = is_ambiguous(&destination) || fits(measure, &destination);
                misfit = type;
            }
            hasa_arena_free(&scratch);
        }
        if (!is_used && misfit)
            report_misfit(diagnostics, (Location){0}, measure, paths, misfit);
        else if (!is_used)
            hasa_error(diagnostics, (Location){0},
                       "%s names '%s', but no entity type has such a field; write a common field, or part.field",
                       measures[measure].option, paths);
    }
    return diagnostics->error_count == errors;
}

/* Tiled keeps six decimals at most, so what lies beyond them is noise from turning and scaling. An integer takes the
 * pixel or tile that the point lies in. */
static const char *print_number(Arena *arena, const Type *type, double number)
{
    const double millionths = 1e6, too_large_for_those = 1e9;
    if (fabs(number) < too_large_for_those)
        number = round(number * millionths) / millionths;
    if (type && hasa_number_form(type->kind) != HASA_REAL)
        number = floor(number);
    char text[NUMBER_TEXT_SIZE];
    return hasa_arena_copy(arena, text, hasa_print_double(text, number == 0 ? 0 : number));
}

static const char *print_pair(Arena *arena, PairShape shape, Point point)
{
    const char *x = print_number(arena, shape.types[0], point.x), *y = print_number(arena, shape.types[1], point.y);
    if (shape.names[0])
        return hasa_arena_format(arena, "{%s: %s, %s: %s}", shape.names[0], x, shape.names[1], y);
    return hasa_arena_format(arena, "[%s, %s]", x, y);
}

typedef struct Placing {
    const PathRoot *root;
    const MapObject *object;
    Point unit;
    SceneKey *entity;
} Placing;

static Point in_units(const Placing *placing, Point point)
{
    return (Point){point.x / placing->unit.x, point.y / placing->unit.y};
}

/* `point` is measured from the object's origin, before it is turned. */
static Point place_in_map(const Placing *placing, Point point)
{
    const double radians_per_degree = 3.14159265358979323846 / 180;
    const MapObject *object = placing->object;
    double sine = sin(object->rotation * radians_per_degree), cosine = cos(object->rotation * radians_per_degree);
    return in_units(placing, (Point){object->origin.x + point.x * cosine - point.y * sine,
                                     object->origin.y + point.x * sine + point.y * cosine});
}

static Point position_of(const Placing *placing, Anchor anchor)
{
    const MapObject *object = placing->object;
    double share = anchor == ANCHOR_CENTER ? 0.5 : 0;
    Point point = {(share - object->alignment.x) * object->size.x, (share - object->alignment.y) * object->size.y};
    return place_in_map(placing, anchor == ANCHOR_ORIGIN ? (Point){0, 0} : point);
}

static void set(const Placing *placing, const Target *target, const char *value)
{
    hasa_set_scene_key(placing->root->arena, placing->entity, target->keys, target->key_count, value,
                       placing->entity->origin);
}

static void set_pair(const Placing *placing, Destination *destination, Point point)
{
    Arena *arena = placing->root->arena;
    Target *target = &destination->targets[0];
    PairShape shape = destination->count == 1 ? shape_of_field(target->field) : (PairShape){0};
    const SceneKey *given = hasa_find_scene_key(placing->entity, target->keys, target->key_count);
    for (size_t axis = 0; axis < 2; axis++) {
        double number = axis ? point.y : point.x;
        if (destination->count == 2) {
            set(placing, &target[axis], print_number(arena, target[axis].field->type, number));
        } else if (shape.names[0] && given && !given->value) {
            /* Properties have set some of the struct's fields, such as its z. */
            *ARENA_PUSH(arena, const char *, target->keys, target->key_count) = shape.names[axis];
            set(placing, target, print_number(arena, shape.types[axis], number));
            target->key_count--;
        } else {
            set(placing, target, print_pair(arena, shape, point));
            return;
        }
    }
}

static void set_points(const Placing *placing, const Target *target)
{
    const MapObject *object = placing->object;
    Text list = {.arena = placing->root->arena};
    for (size_t i = 0; i < object->point_count; i++) {
        hasa_text_add(&list, i ? ", " : "[");
        hasa_text_add(&list, print_pair(list.arena, shape_of_item(target->field->type),
                                        place_in_map(placing, object->points[i])));
    }
    hasa_text_add(&list, "]");
    if (object->point_count > 0)
        set(placing, target, hasa_text_string(&list));
}

void hasa_set_measures(Diagnostics *diagnostics, const PathRoot *root, const TiledMap *map, const MapObject *object,
                       const ImportOptions *options, SceneKey *entity)
{
    const Placing placing = {root, object, options->in_tiles ? map->tile_size : (Point){1, 1}, entity};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        Destination destination;
        const Target *target = &destination.targets[0];
        if (!options->fields[measure])
            continue;
        const char *problem = find_destination(root, options->fields[measure], &destination);
        if (problem && is_ambiguous(&destination))
            hasa_error(diagnostics, object->at, "%s for %s: %s", measures[measure].option, entity->origin.subject,
                       problem);
        if (problem)
            continue;
        if (!fits(measure, &destination))
            report_misfit(diagnostics, object->at, measure, options->fields[measure], root->type);
        else if (measure == MEASURE_POSITION)
            set_pair(&placing, &destination, position_of(&placing, options->anchor));
        else if (measure == MEASURE_SIZE && (object->size.x != 0 || object->size.y != 0))
            set_pair(&placing, &destination, in_units(&placing, object->size));
        else if (measure == MEASURE_ROTATION)
            set(&placing, target, print_number(root->arena, target->field->type, object->rotation));
        else if (measure == MEASURE_POINTS)
            set_points(&placing, target);
    }
}
