/* The object model that users write by hand: a malloc'd object with a list of malloc'd components, each with a vtable
 * and a mask of the states in which it is active. Both `vtable` contenders are built on it. */
#ifndef BENCH_OBJECTS_H
#define BENCH_OBJECTS_H

#include "allocate.h"
#include "contender.h"
#include "vec3.h"

#include <stdbool.h>

typedef struct Component Component;
typedef struct Object Object;

/* Any entry may be NULL. */
typedef struct {
    void (*activate)(Component *component, World *world);
    void (*deactivate)(Component *component, World *world);
    void (*tick)(Component *component, Object *owner, float dt);
    uint32_t (*think)(Component *component, uint32_t stimulus);
} Vtable;

struct Component {
    const Vtable *vtable;
    uint32_t mask;
};

struct Object {
    Vec3 position;
    uint32_t place; /* in World.objects */
    uint16_t type;
    uint8_t state;
    uint8_t count;
    uint8_t ticking; /* the components that tick come first */
    Component *components[];
};

typedef struct {
    Object *object;
    uint32_t generation;
    uint32_t next_free; /* an index plus one, or 0 */
} HandleEntry;

struct World {
    Object **objects;
    HandleEntry *entries;
    uint32_t object_count, entry_count, capacity, first_free;
    uint64_t hooks;
};

static inline bool active_in(const Component *component, uint8_t state)
{
    return (component->mask >> state) & 1;
}

/* NULL for a stale handle. */
static inline Object *find_object(const World *world, Handle handle)
{
    uint32_t index = (uint32_t)handle;
    if (index >= world->entry_count || world->entries[index].generation != handle >> 32)
        return NULL;
    return world->entries[index].object;
}

static inline Component *find_component(const Object *object, const Vtable *vtable)
{
    for (uint32_t i = 0; i < object->count; i++)
        if (object->components[i]->vtable == vtable)
            return object->components[i];
    return NULL;
}

/* The caller fills in the components, then calls add_object. */
static inline Object *new_object(const Order *order, uint8_t count, uint8_t ticking)
{
    Object *object = checked(malloc(sizeof(Object) + count * sizeof(Component *)));
    object->position = first_position(order->id);
    object->type = order->type;
    object->state = order->state;
    object->count = count;
    object->ticking = ticking;
    return object;
}

static inline void activate_components(World *world, Object *object)
{
    for (uint32_t i = 0; i < object->count; i++) {
        Component *component = object->components[i];
        if (component->vtable->activate && active_in(component, object->state))
            component->vtable->activate(component, world);
    }
}

static inline void free_components(World *world, Object *object)
{
    for (uint32_t i = object->count; i-- > 0;) {
        Component *component = object->components[i];
        if (component->vtable->deactivate && active_in(component, object->state))
            component->vtable->deactivate(component, world);
        free(component);
    }
}

static inline uint32_t take_entry(World *world)
{
    if (world->first_free) {
        uint32_t index = world->first_free - 1;
        world->first_free = world->entries[index].next_free;
        return index;
    }
    if (world->entry_count == world->capacity) {
        world->capacity = world->capacity ? 2 * world->capacity : 64;
        world->objects = checked(realloc(world->objects, world->capacity * sizeof(Object *)));
        world->entries = checked(realloc(world->entries, world->capacity * sizeof(HandleEntry)));
    }
    world->entries[world->entry_count].generation = 1;
    return world->entry_count++;
}

static inline Handle add_object(World *world, Object *object)
{
    uint32_t index = take_entry(world);
    world->entries[index].object = object;
    object->place = world->object_count++;
    world->objects[object->place] = object;
    activate_components(world, object);
    return (Handle)world->entries[index].generation << 32 | index;
}

static inline World *open_objects(uint32_t capacity)
{
    (void)capacity;
    return allocate_zeroed(1, sizeof(World));
}

static inline void close_objects(World *world)
{
    for (uint32_t i = 0; i < world->object_count; i++) {
        free_components(world, world->objects[i]);
        free(world->objects[i]);
    }
    free(world->objects);
    free(world->entries);
    free(world);
}

static inline void destroy_objects(World *world, Orders orders)
{
    for (uint32_t i = 0; i < orders.count; i++) {
        Object *object = find_object(world, orders.items[i].handle);
        if (!object)
            continue;
        uint32_t index = (uint32_t)orders.items[i].handle;
        world->entries[index] = (HandleEntry){NULL, world->entries[index].generation + 1, world->first_free};
        world->first_free = index + 1;
        Object *last = world->objects[--world->object_count];
        last->place = object->place;
        world->objects[last->place] = last;
        free_components(world, object);
        free(object);
    }
}

static inline void set_object_state(World *world, Object *object, uint8_t state)
{
    uint8_t old = object->state;
    object->state = state;
    for (uint32_t i = object->count; i-- > 0;) {
        Component *component = object->components[i];
        if (component->vtable->deactivate && active_in(component, old) && !active_in(component, state))
            component->vtable->deactivate(component, world);
    }
    for (uint32_t i = 0; i < object->count; i++) {
        Component *component = object->components[i];
        if (component->vtable->activate && active_in(component, state) && !active_in(component, old))
            component->vtable->activate(component, world);
    }
}

static inline void set_object_states(World *world, Orders orders)
{
    for (uint32_t i = 0; i < orders.count; i++) {
        Object *object = find_object(world, orders.items[i].handle);
        if (object)
            set_object_state(world, object, orders.items[i].state);
    }
}

static inline void tick_objects(World *world, float dt)
{
    for (uint32_t i = 0; i < world->object_count; i++) {
        Object *object = world->objects[i];
        for (uint32_t k = 0; k < object->ticking; k++) {
            Component *component = object->components[k];
            if (active_in(component, object->state))
                component->vtable->tick(component, object, dt);
        }
    }
}

static inline uint64_t object_hooks(World *world)
{
    return world->hooks;
}

static inline uint32_t count_objects(World *world)
{
    return world->object_count;
}

#endif
