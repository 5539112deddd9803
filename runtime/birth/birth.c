/* An array of handles that only grows at its end. A death costs nothing: stale handles are squeezed out later. */
#include "birth/birth.h"

#include "rollback/section.h"

typedef struct BirthOrder {
    HasaAddonState addon;
    /* It has room for two handles an index. A walk starts with at most one, and frees no index, so it has room for all
     * that can be born during it. */
    HasaBirths births;
    size_t capacity;
    uint32_t walks;
    /* By index, in a builder's world: 0, or one more than the index of the next older entity. In any other
     * it is 0, but for marks while a reordering is under way. */
    uint32_t *older;
    size_t older_capacity;
} BirthOrder;

static BirthOrder *birth_order(const HasaWorld *world)
{
    return (BirthOrder *)world->head.addons[HASA_ADDON_BIRTH];
}

/* `from` may be `to`. */
static void copy_living(HasaBirths *to, const HasaBirths *from, const HasaWorld *world)
{
    size_t count = 0;
    HasaIndexEntry entry;
    for (size_t i = 0; i < from->count; i++) {
        to->items[count] = from->items[i];
        count += hasa_living_entry(world, from->items[i], &entry);
    }
    to->count = count;
}

const HasaBirths *hasa_births(const HasaWorld *world)
{
    return birth_order(world) ? &birth_order(world)->births : NULL;
}

const HasaBirths *hasa_birth_walk_begin(HasaWorld *world)
{
    BirthOrder *order = birth_order(world);
    size_t count = order->births.count;
    if (order->walks++ == 0 && (count > world->living + world->living / 8 || count > order->capacity / 2))
        copy_living(&order->births, &order->births, world);
    return &order->births;
}

void hasa_birth_walk_end(HasaWorld *world)
{
    birth_order(world)->walks--;
}

static void note_birth(HasaWorld *world, uint32_t index)
{
    BirthOrder *order = birth_order(world);
    if (order->births.count == order->capacity) {
        assert(!order->walks);
        copy_living(&order->births, &order->births, world);
    }
    order->births.items[order->births.count++] = hasa_entity_at(world, index);
}

void hasa_rebuild_birth(HasaWorld *world, HasaEntity entity)
{
    BirthOrder *order = birth_order(world);
    if (!order || !hasa_alive(world, entity) || order->older[hasa_index(entity)])
        return;
    size_t count = order->births.count;
    order->older[hasa_index(entity)] = 1 + (count ? hasa_index(order->births.items[count - 1]) : 0);
    note_birth(world, hasa_index(entity));
}

void hasa_reorder_births(HasaWorld *world, const HasaEntity *entities, size_t count)
{
    BirthOrder *order = birth_order(world);
    if (!order)
        return;
    for (size_t i = 0; i < count; i++)
        if (hasa_alive(world, entities[i]))
            order->older[hasa_index(entities[i])] = 1;
    HasaEntity *place = order->births.items + order->births.count;
    for (size_t i = count; i--;) {
        if (!hasa_alive(world, entities[i]))
            continue;
        do
            place--;
        while (!hasa_alive(world, *place) || !order->older[hasa_index(*place)]);
        order->older[hasa_index(*place)] = 0;
        *place = entities[i];
    }
}

static bool start_birth_order(HasaWorld *world, HasaAddonState *state)
{
    (void)state;
    world->birth_listeners++;
    return true;
}

static bool reserve_births(HasaWorld *world, size_t capacity)
{
    BirthOrder *order = birth_order(world);
    size_t zeroed = order->older_capacity;
    HasaEntity *items = hasa_grow(world, order->births.items, &order->capacity, 2 * capacity + 2, sizeof *items);
    if (!items)
        return false;
    order->births.items = items;
    uint32_t *older = hasa_grow(world, order->older, &order->older_capacity, capacity + 1, sizeof *older);
    if (!older)
        return false;
    order->older = older;
    memset(older + zeroed, 0, (order->older_capacity - zeroed) * sizeof *older);
    return true;
}

static void free_birth_order(HasaWorld *world, HasaAddonState *state)
{
    BirthOrder *order = (BirthOrder *)state;
    hasa_release(world, order->births.items, order->capacity * sizeof *order->births.items);
    hasa_release(world, order->older, order->older_capacity * sizeof *order->older);
}

/* Snapshots, the hash and the wire. A fact gives the index of the entity that was born just before another. It is left
 * out where that is the index just before, as it is for most entities of a young world. */

static void copy_birth_order(HasaWorld *to, const HasaWorld *from)
{
    copy_living(&birth_order(to)->births, &birth_order(from)->births, from);
}

static void list_births(const HasaWorld *world, HasaFactFn *each, void *user)
{
    const HasaBirths *births = &birth_order(world)->births;
    HasaIndexEntry entry;
    uint32_t older = 0;
    for (size_t i = 0; i < births->count; i++) {
        if (!hasa_living_entry(world, births->items[i], &entry))
            continue;
        uint32_t index = hasa_index(births->items[i]);
        if (older != index - 1)
            each(user, &(HasaFact){.key = index, .name = "", .value = older});
        older = index;
    }
}

static HasaResult fail_birth_order(HasaWorld *built)
{
    return hasa_fail(built, HASA_BAD_ARGUMENT, "the order of birth does not have each entity once");
}

static HasaResult add_birth_fact(HasaWorld *built, const HasaFact *fact)
{
    size_t count = built->head.entry_count;
    if (fact->key >= count || fact->value >= count || !hasa_is_living(built, (uint32_t)fact->key))
        return fail_birth_order(built);
    birth_order(built)->older[fact->key] = (uint32_t)fact->value + 1;
    return HASA_OK;
}

static HasaResult finish_birth_order(HasaWorld *built)
{
    BirthOrder *order = birth_order(built);
    size_t count = built->head.entry_count;
    HasaEntity *younger = memset(order->births.items + count, 0, (count + 1) * sizeof *younger); /* the spare half */
    for (uint32_t index = 1; index < count; index++)
        if (hasa_is_living(built, index))
            younger[(order->older[index] ? order->older[index] : index) - 1] = hasa_entity_at(built, index);
    order->births.count = 0;
    for (HasaEntity entity = younger[0]; !hasa_is_null(entity); entity = younger[hasa_index(entity)])
        order->births.items[order->births.count++] = entity;
    return order->births.count == built->living ? HASA_OK : fail_birth_order(built);
}

static const char *const birth_fact_kinds[] = {"born_after"};

static const HasaSection birth_section = {.copy = copy_birth_order,
                                          .list = list_births,
                                          .kinds = birth_fact_kinds,
                                          .kind_count = 1,
                                          .add = add_birth_fact,
                                          .finish = finish_birth_order};

const HasaAddon hasa_birth_addon = {
    .slot = HASA_ADDON_BIRTH,
    .state_size = sizeof(BirthOrder),
    .is_contents = true,
    .start = start_birth_order,
    .free = free_birth_order,
    .reserve = reserve_births,
    .born = note_birth,
    .section = &birth_section,
};
