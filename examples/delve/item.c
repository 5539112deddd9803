/* Items: in loot tables, on the floor, in the bag and worn. */
#include "game.h"

static DelveStack *stack_of(const HasaWorld *world, HasaEntity owner, DelveItemId item)
{
    DelveBag *bag = delve_bag_get(world, owner);
    for (size_t i = 0; bag && i < bag->stacks.count; i++) {
        if (bag->stacks.items[i].item == item)
            return &bag->stacks.items[i];
    }
    return NULL;
}

int bag_count(const HasaWorld *world, HasaEntity owner, DelveItemId item)
{
    const DelveStack *stack = stack_of(world, owner, item);
    return stack ? stack->count : 0;
}

static void bag_add(HasaWorld *world, HasaEntity owner, DelveStack more)
{
    DelveStack *stack = stack_of(world, owner, more.item);
    if (stack)
        stack->count += more.count;
    else
        delve_stack_buffer_push(world, &delve_bag_get(world, owner)->stacks, more);
}

bool bag_take(HasaWorld *world, HasaEntity owner, DelveItemId item)
{
    DelveStack *stack = stack_of(world, owner, item);
    DelveBag *bag = delve_bag_get(world, owner);
    if (stack && --stack->count == 0)
        delve_stack_buffer_remove(world, &bag->stacks, (size_t)(stack - bag->stacks.items));
    return stack != NULL;
}

/* Swaps an item in the bag for the one that is worn in its slot, if it is the better. */
static void wear_if_better(HasaWorld *world, HasaEntity owner, DelveItemId id)
{
    const DelveItem *item = delve_item(world, id);
    DelveGear *gear = delve_gear_get(world, owner);
    const DelveItemId *worn = delve_slot_item_map_find(&gear->worn, item->slot);
    if (item->slot == DELVE_SLOT_BAG || (worn && delve_item(world, *worn)->worth >= item->worth))
        return;
    if (worn)
        bag_add(world, owner, (DelveStack){*worn, 1});
    delve_slot_item_map_put(world, &gear->worn, item->slot, id);
    bag_take(world, owner, id);
}

void delve_find_on_use(DelveFind *find, const DelveSelf *self, HasaEntity user)
{
    hasa_destroy(self->world, self->entity);
    if (!find->stack.item)
        return;
    tell(self->world, name_of(self->world, user), "finds", delve_item(self->world, find->stack.item)->name);
    bag_add(self->world, user, find->stack);
    wear_if_better(self->world, user, find->stack.item);
}

int delve_gear_on_armour(DelveGear *gear, const DelveSelf *self)
{
    int armour = 0;
    for (size_t i = 0; i < gear->worn.count; i++)
        armour += delve_item(self->world, gear->worn.items[i].value)->armour;
    return armour;
}

DelveWeaponId delve_gear_on_weapon(DelveGear *gear, const DelveSelf *self)
{
    const DelveItemId *held = delve_slot_item_map_find(&gear->worn, DELVE_SLOT_HAND);
    return held ? delve_item(self->world, *held)->weapon : 0;
}

static void drop(HasaWorld *world, DelveStack stack, DelvePlace place)
{
    DelveFind *find = stack.item ? delve_find_get(world, room_spawn(world, DELVE_TYPE_PICKUP, place)) : NULL;
    if (find)
        find->stack = stack;
}

void loot_drop(HasaWorld *world, DelveLootId id, DelvePlace place)
{
    const DelveLoot *loot = delve_loot(world, id);
    if (!loot)
        return;
    for (size_t i = 0; i < loot->always.count; i++)
        drop(world, loot->always.items[i], place);
    DelveChance chosen = {0};
    int weight = 0;
    for (size_t i = 0; i < loot->one_of_these.count; i++) {
        DelveChance chance = loot->one_of_these.items[i];
        weight += chance.weight;
        if (roll(world, weight) < chance.weight)
            chosen = chance;
    }
    drop(world, (DelveStack){chosen.item, chosen.count}, place);
}

void delve_carrier_on_die(DelveCarrier *carrier, const DelveSelf *self)
{
    (void)carrier;
    loot_drop(self->world, delve_carrier_props(self)->loot, self->common->pos);
}

void delve_chest_on_use(DelveChest *chest, const DelveSelf *self, HasaEntity user)
{
    if (hasa_alive(self->world, chest->guard)) {
        tell(self->world, name_of(self->world, user), "must first slay the", name_of(self->world, chest->guard));
        return;
    }
    tell(self->world, name_of(self->world, user), "opens the", self->props->name);
    loot_drop(self->world, chest->loot, self->common->pos);
    hasa_destroy(self->world, self->entity);
}
