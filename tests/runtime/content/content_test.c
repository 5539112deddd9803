/* Props of parts, data tables and the check on defs, as a game uses them. */
#include "hasa_yaml.h"
#include "lair.gen.h"
#include "support/allocator.h"
#include "support/test.h"

#include <stdio.h>

typedef struct Seen {
    TestAllocator memory;
    char error[400];
    float created_speed, destroyed_speed;
    const LairArmouredProps *armoured;
} Seen;

static Seen seen;

bool lair_mover_on_create(LairMover *mover, const LairSelf *self)
{
    (void)mover;
    seen.created_speed = lair_mover_props(self)->speed;
    return true;
}

void lair_mover_on_destroy(LairMover *mover, const LairSelf *self)
{
    (void)mover;
    seen.destroyed_speed = lair_mover_props(self)->speed;
}

void lair_mover_on_move(LairMover *mover, const LairSelf *self, float dt)
{
    mover->travelled += lair_mover_props(self)->speed * dt;
    seen.armoured = lair_armoured_props(self);
}

float lair_mover_on_pace(LairMover *mover, const LairSelf *self)
{
    (void)mover;
    return lair_mover_props(self)->speed;
}

void lair_mover_on_tinted(LairMover *mover, const LairSelf *self, LairWide tint)
{
    (void)self;
    mover->travelled = ++tint[1];
}

static void note_error(void *user, HasaResult result, const char *message)
{
    (void)user;
    (void)result;
    snprintf(seen.error, sizeof seen.error, "%s", message);
}

static HasaWorld *new_world(void)
{
    return lair_world_new(&(HasaWorldDef){test_allocate, test_release, note_error, &seen.memory});
}

static int set_up(void **state)
{
    seen = (Seen){0};
    *state = new_world();
    return *state == NULL;
}

static int tear_down(void **state)
{
    hasa_world_free(*state);
    return seen.memory.live_blocks != 0;
}

static void each_part_has_its_own_props(void **state)
{
    HasaWorld *world = *state;
    HasaEntity bat = lair_bat_new(world, NULL);
    assert_near(seen.created_speed, 8, 0);
    assert_near(lair_mover_props_at(world, bat, LAIR_PART_WALK)->speed, 2, 0);
    assert_near(lair_mover_props_at(world, bat, LAIR_PART_FLY)->speed, 8, 0);
    assert_int_equal(lair_flyer_props_at(world, bat, LAIR_PART_FLY)->ceiling, 99);
    assert_int_equal(lair_props(world, bat)->worth, 5);
    assert_ptr_equal(lair_mover_props_at(world, lair_bat_new(world, NULL), LAIR_PART_WALK),
                     lair_mover_props_at(world, bat, LAIR_PART_WALK));

    lair_moving_move_all(world, 1);
    lair_moving_move(world, bat, 10);
    assert_near(lair_mover_at(world, bat, LAIR_PART_WALK)->travelled, 22, 0);
    assert_near(lair_mover_at(world, bat, LAIR_PART_FLY)->travelled, 88, 0);

    assert_null(lair_flyer_props_at(world, bat, LAIR_PART_WALK));
    assert_null(lair_mover_props_at(world, bat, LAIR_PART_GUN));
    hasa_destroy(world, bat);
    assert_near(seen.destroyed_speed, 2, 0);
    assert_null(lair_mover_props_at(world, bat, LAIR_PART_WALK));
}

static void self_also_gives_the_props_of_another_component_of_its_entity(void **state)
{
    HasaWorld *world = *state;
    lair_moving_move(world, lair_bat_new(world, NULL), 1);
    assert_int_equal(seen.armoured->armour, LAIR_ARMOUR_STEEL);
    lair_moving_move(world, lair_rat_new(world, NULL), 1);
    assert_null(seen.armoured);
}

static void a_slot_has_its_set_only_for_the_component_that_it_starts_with(void **state)
{
    HasaWorld *world = *state;
    HasaEntity rat = lair_rat_new(world, NULL);
    assert_near(lair_moving_pace(world, rat), 4, 0);
    lair_hopper_plug(world, rat, LAIR_PART_LEGS, NULL);
    assert_near(seen.destroyed_speed, 4, 0);
    assert_near(seen.created_speed, 1, 0);
    lair_flyer_plug(world, rat, LAIR_PART_LEGS, NULL);
    assert_int_equal(lair_flyer_props_at(world, rat, LAIR_PART_LEGS)->ceiling, 30);
    lair_moving_move_all(world, 3);
    assert_near(lair_mover_get(world, rat)->travelled, 3, 0);
    lair_mover_plug(world, rat, LAIR_PART_LEGS, NULL);
    lair_moving_move_all(world, 3);
    assert_near(lair_mover_get(world, rat)->travelled, 12, 0);
    hasa_unplug(world, rat, LAIR_PART_LEGS);
    assert_null(lair_mover_props_at(world, rat, LAIR_PART_LEGS));
}

static void the_hooks_of_a_morph_see_the_props_of_their_own_type(void **state)
{
    HasaWorld *world = *state;
    assert_int_equal(lair_rat_morph(world, lair_bat_new(world, NULL), NULL), HASA_OK);
    assert_near(seen.destroyed_speed, 2, 0);
    assert_near(seen.created_speed, 4, 0);
}

static void entries_inherit_and_refer_to_each_other(void **state)
{
    const HasaWorld *world = *state;
    const LairWeapon *sniper = lair_weapon(world, LAIR_WEAPON_SNIPER);
    assert_near(sniper->range, 9, 0);
    assert_int_equal((uintptr_t)sniper->tint % 16, 0);
    assert_near(sniper->tint[3], 4, 0);
    assert_int_equal(*lair_armour_int_map_find(&sniper->versus, LAIR_ARMOUR_WOOD), 50);
    assert_int_equal(*lair_armour_int_map_find(&sniper->versus, LAIR_ARMOUR_STEEL), 20);
    assert_null(lair_armour_int_map_find(&sniper->versus, LAIR_ARMOUR_NONE));
    assert_int_equal(sniper->effects.count, 2);
    assert_int_equal(sniper->effects.items[0].kind, LAIR_EFFECT_DAMAGE);
    assert_int_equal(sniper->effects.items[0].as.damage, 10);
    const LairWeapon *arc = lair_weapon(world, sniper->effects.items[1].as.chain);
    assert_ptr_equal(lair_weapon(world, arc->effects.items[0].as.chain), sniper);
    assert_int_equal(arc->effects.items[1].as.spawn, LAIR_TYPE_BAT);
}

static void entries_are_found_by_name_and_by_id(void **state)
{
    const HasaWorld *world = *state;
    assert_int_equal(lair_weapon_count(world), 3);
    for (LairWeaponId id = 1; id <= 3; id++)
        assert_int_equal(lair_weapon_find(world, lair_weapon_name(world, id)), id);
    assert_string_equal(lair_weapon_name(world, LAIR_WEAPON_ARC), "arc");
    assert_string_equal(lair_weapon_name(world, 0), "none");
    assert_null(lair_weapon_name(world, 4));
    assert_null(lair_weapon(world, 0));
    assert_null(lair_weapon(world, 4));
    assert_int_equal(lair_weapon_find(world, "firearm"), 0);
    assert_int_equal(lair_weapon_find(world, NULL), 0);
    assert_int_equal(lair_unused_count(world), 0);
    assert_int_equal(lair_unused_find(world, "arc"), 0);
    assert_null(lair_unused(world, 1));
}

static void pointers_from_before_a_mod_see_it_and_other_worlds_do_not(void **state)
{
    static const char mod[] = "mod: frost\n"
                              "entities: {Bat: {props: {worth: 6}, parts: {walk: {set: {speed: 3}}}}}\n"
                              "data: {Weapon: {entries: {rifle: {range: 6}, icicle: {extends: rifle}}}}\n";
    HasaWorld *world = *state, *other = new_world();
    HasaEntity bat = lair_bat_new(world, NULL);
    const LairWeapon *rifle = lair_weapon(world, LAIR_WEAPON_RIFLE);
    const LairMoverProps *walk = lair_mover_props_at(world, bat, LAIR_PART_WALK);
    const LairProps *props = lair_props(world, bat);
    assert_int_equal(hasa_mod_load_memory(world, "frost.yaml", mod, sizeof mod - 1), HASA_OK);
    assert_near(rifle->range, 6, 0);
    assert_near(walk->speed, 3, 0);
    assert_int_equal(props->worth, 6);
    assert_near(lair_moving_pace(world, bat), 3, 0);
    assert_int_equal(lair_weapon_count(world), 4);
    assert_int_equal(lair_weapon_find(world, "icicle"), 4);
    assert_string_equal(lair_weapon_name(world, 4), "icicle");
    assert_near(lair_weapon(world, 4)->range, 6, 0);
    assert_near(lair_weapon(other, LAIR_WEAPON_RIFLE)->range, 5, 0);
    assert_null(lair_weapon(other, 4));
    hasa_world_free(other);
}

static void a_world_that_lacks_memory_for_its_content_leaves_nothing(void **state)
{
    (void)state;
    size_t blocks = seen.memory.live_blocks, refusals = 0;
    HasaWorld *world = NULL;
    for (; !world; refusals++) {
        assert_int_equal(seen.memory.live_blocks, blocks);
        seen.memory.fail_at = seen.memory.requests + refusals + 1;
        world = new_world();
    }
    seen.memory.fail_at = 0;
    assert_true(refusals > 3);
    hasa_world_free(world);
}

static const HasaField *field_named(const HasaShape *shape, const char *name)
{
    const HasaField *field;
    for (size_t i = 0; (field = hasa_reflect_field(shape, i)); i++)
        if (strcmp(field->name, name) == 0)
            break;
    assert_non_null(field);
    return field;
}

static void reflection_describes_tables_maps_and_one_ofs(void **state)
{
    const HasaWorld *world = *state;
    assert_string_equal(hasa_reflect_table(world, 0).doc, "What a blow lands on.");
    assert_null(hasa_reflect_table(world, 3).name);
    assert_null(hasa_reflect_table(world, SIZE_MAX).name);
    HasaEntry table = hasa_reflect_table(world, 1), rifle = hasa_reflect_entry(world, table.id, 0);
    assert_string_equal(rifle.doc, "The usual one.");
    assert_null(hasa_reflect_entry(world, table.id, 3).name);
    assert_null(hasa_reflect_entry_values(world, table.id, 4).shape);
    HasaValues values = hasa_reflect_entry_values(world, table.id, rifle.id);
    assert_ptr_equal(values.address, lair_weapon(world, LAIR_WEAPON_RIFLE));
    assert_true(field_named(table.shape, "range")->required);
    assert_true(field_named(table.shape, "tint")->shape->is_array);

    const HasaField *versus = field_named(table.shape, "versus");
    assert_true(versus->map && versus->list && !versus->buffer);
    assert_int_equal(hasa_reflect_values(versus, values.address).count, 2);
    const HasaShape *key = hasa_reflect_field(versus->shape, HASA_MAP_KEY)->shape;
    assert_int_equal(key->kind, HASA_KIND_ENTRY);
    assert_int_equal(key->table, hasa_reflect_table(world, 0).id);

    HasaValues effects = hasa_reflect_values(field_named(table.shape, "effects"), values.address);
    const HasaField *choice = hasa_reflect_choice(effects.shape, effects.address);
    assert_string_equal(choice->name, "damage");
    assert_int_equal(*(const int *)hasa_reflect_values(choice, effects.address).address, 10);
    assert_null(hasa_reflect_choice(effects.shape, &(LairEffect){.kind = 4}));
}

static void reflection_describes_props_containers_relations_and_events(void **state)
{
    HasaWorld *world = *state;
    HasaEntity bat = lair_bat_new(world, NULL), guard = lair_guard_new(world, NULL);
    HasaValues props = hasa_reflect_part_props(world, bat, LAIR_PART_FLY);
    assert_ptr_equal(props.shape, hasa_reflect_part(world, LAIR_TYPE_BAT, 1).shape);
    assert_near(*(const float *)hasa_reflect_values(field_named(props.shape, "speed"), props.address).address, 8, 0);
    assert_null(hasa_reflect_part_props(world, guard, LAIR_PART_GUN).shape);
    assert_null(hasa_reflect_part_props(world, guard, LAIR_PART_FLY).shape);

    HasaValues gun = hasa_reflect_component(world, guard, LAIR_PART_GUN);
    assert_int_equal(field_named(gun.shape, "label")->shape->kind, HASA_KIND_TEXT);
    assert_ptr_equal(hasa_reflect_values(field_named(gun.shape, "shells"), gun.address).address,
                     lair_gun_get(world, guard)->shells.items);
    assert_true(field_named(hasa_reflect_globals(world).shape, "shake")->local);

    assert_string_equal(hasa_reflect_relation(world, 0).doc, "Follows its prey.");
    assert_int_equal(hasa_reflect_relation(world, 0).id, LAIR_RELATION_HUNTS);
    assert_null(hasa_reflect_relation(world, 1).name);
    assert_int_equal(hasa_reflect_event(world, 0).shape->size, sizeof(LairHit));
    assert_null(hasa_reflect_event(world, 1).name);
}

static LairGuardDef whole_def(void)
{
    static int shells[] = {9};
    return (LairGuardDef){
        .common = {.scale = 2},
        .gun = {.weapon = LAIR_WEAPON_ARC,
                .name = "",
                .label = hasa_text("Yours"),
                .aim = {[1] = {.y = 1}},
                .tint = {0, 1},
                .shells = {.items = shells, .count = 1},
                .effect = {.kind = LAIR_EFFECT_SPAWN}},
    };
}

#define assert_refuses(member, value, path)                        \
    do {                                                           \
        LairGuardDef broken = whole_def();                         \
        broken.member = value;                                     \
        assert_true(hasa_is_null(lair_guard_new(world, &broken))); \
        assert_contains(seen.error, "zero in " path ",");          \
    } while (0)

static void a_hand_made_def_may_not_lose_a_default(void **state)
{
    HasaWorld *world = *state;
    assert_refuses(common.scale, 0, "common.scale");
    assert_refuses(gun.weapon, 0, "gun.weapon");
    assert_refuses(gun.name, NULL, "gun.name");
    assert_refuses(gun.label, (HasaText){0}, "gun.label");
    assert_refuses(gun.aim[1].y, 0, "gun.aim[1].y");
    assert_refuses(gun.tint[1], 0, "gun.tint[1]");
    assert_refuses(gun.shells.count, 0, "gun.shells");
    assert_refuses(gun.effect.kind, 0, "gun.effect.kind");
    assert_refuses(gun.effect.kind, LAIR_EFFECT_PUSH, "gun.effect.push.y");
    assert_contains(seen.error, "lair_guard_defaults");
    assert_int_equal(lair_guard_new_many(world, &(LairGuardDef){.state = 0}, 2, NULL), HASA_BAD_ARGUMENT);
    assert_int_equal(hasa_count(world, 0), 0);

    LairGuardDef def = whole_def();
    HasaEntity guard = lair_guard_new(world, &def);
    assert_string_equal(lair_gun_get(world, guard)->label.chars, "Yours");
    def.common.scale = 0;
    assert_int_equal(lair_guard_morph(world, guard, &def), HASA_OK);
    def.gun.weapon = 0;
    assert_int_equal(lair_guard_morph(world, guard, &def), HASA_BAD_ARGUMENT);
    assert_int_equal(lair_guard_morph(world, (HasaEntity){0}, &def), HASA_STALE);
}

static void a_def_from_the_defaults_may_hold_any_zero(void **state)
{
    HasaWorld *world = *state;
    LairGuardDef def = lair_guard_defaults(world);
    def.common.scale = 0;
    HasaEntity guards[3] = {{0}};
    assert_int_equal(lair_guard_new_many(world, &def, 3, guards), HASA_OK);
    assert_near(lair_common(world, guards[2])->scale, 0, 0);
    assert_near(lair_common(world, lair_guard_new(world, &def))->scale, 0, 0);
}

static void a_library_array_that_is_passed_by_value_is_copied(void **state)
{
    HasaWorld *world = *state;
    HasaEntity bat = lair_bat_new(world, NULL), rat = lair_rat_new(world, NULL);
    LairWide tint = {0, 5};
    lair_moving_tinted_all(world, tint);
    lair_moving_tinted(world, bat, tint);
    assert_near(lair_mover_at(world, bat, LAIR_PART_FLY)->travelled, 6, 0);
    assert_near(lair_mover_get(world, rat)->travelled, 6, 0);
    assert_near(tint[1], 5, 0);
}

static void resetting_the_globals_gives_each_its_default(void **state)
{
    HasaWorld *world = *state;
    LairGlobals *globals = lair_globals(world);
    globals->wave = 9;
    globals->shake = 2;
    hasa_text_set(world, &globals->title, "Another");
    assert_int_equal(lair_globals_reset(world), HASA_OK);
    assert_int_equal(globals->wave, 1);
    assert_string_equal(globals->title.chars, "Lair");
    assert_near(globals->shake, 0, 0);
}

#define in_world(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_world(each_part_has_its_own_props),
        in_world(self_also_gives_the_props_of_another_component_of_its_entity),
        in_world(a_slot_has_its_set_only_for_the_component_that_it_starts_with),
        in_world(the_hooks_of_a_morph_see_the_props_of_their_own_type),
        in_world(entries_inherit_and_refer_to_each_other),
        in_world(entries_are_found_by_name_and_by_id),
        in_world(pointers_from_before_a_mod_see_it_and_other_worlds_do_not),
        in_world(a_world_that_lacks_memory_for_its_content_leaves_nothing),
        in_world(reflection_describes_tables_maps_and_one_ofs),
        in_world(reflection_describes_props_containers_relations_and_events),
        in_world(a_hand_made_def_may_not_lose_a_default),
        in_world(a_def_from_the_defaults_may_hold_any_zero),
        in_world(a_library_array_that_is_passed_by_value_is_copied),
        in_world(resetting_the_globals_gives_each_its_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
