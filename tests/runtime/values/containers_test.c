#include "fixture.h"

static CampBag *new_bag(Camp *camp, HasaEntity *hero)
{
    HasaEntity entity = camp_hero_new(camp->world, NULL);
    if (hero)
        *hero = entity;
    return camp_bag_get(camp->world, entity);
}

static void text_is_copied_even_from_itself(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    HasaText *label = &new_bag(camp, NULL)->label, *title = &camp_globals(world)->title;
    assert_string_equal(label->chars, "Satchel");
    assert_ok(hasa_text_set(world, label, label->chars + 3));
    assert_string_equal(label->chars, "chel");
    for (size_t length = 4; length < 5000; length *= 2) {
        assert_int_equal(label->length, length);
        assert_ok(hasa_text_format(world, label, "%s%s", label->chars, label->chars));
        assert_string_equal(label->chars + 2 * length - 8, "chelchel");
    }
    assert_ok(hasa_text_swap(world, label, title));
    assert_string_equal(label->chars, "Day one");
    assert_ok(hasa_text_set(world, title, NULL));
    assert_string_equal(title->chars, "");
    assert_int_equal(title->length, 0);
}

static void buffer_agrees_with_an_array(void **state)
{
    HasaWorld *world = ((Camp *)*state)->world;
    CampIntBuffer *log = &camp_globals(world)->log;
    int model[2000] = {4, 5};
    size_t count = 2;
    uint64_t random = 1;
    for (int step = 0; step < 1500; step++) {
        size_t index = camp_random(&random, count + 1), choice = camp_random(&random, 100);
        if (choice < 70) {
            index = choice < 40 ? count : index;
            assert_ok(choice < 40 ? camp_int_buffer_push(world, log, step)
                                  : camp_int_buffer_insert(world, log, index, step));
            memmove(model + index + 1, model + index, (count++ - index) * sizeof(int));
            model[index] = step;
        } else if (choice < 98 && index < count) {
            assert_ok(camp_int_buffer_remove(world, log, index));
            memmove(model + index, model + index + 1, (--count - index) * sizeof(int));
        } else if (choice == 98) {
            assert_ok(camp_int_buffer_assign(world, log, log->items + index, count - index));
            memmove(model, model + index, (count -= index) * sizeof(int));
        } else {
            assert_ok(camp_int_buffer_resize(world, log, count + 3));
            memset(model + count, 0, 3 * sizeof(int));
            count += 3;
        }
        assert_int_equal(log->count, count);
        assert_true(memcmp(log->items, model, count * sizeof(int)) == 0);
    }
}

static void new_items_have_their_defaults_and_alignment(void **state)
{
    Camp *camp = *state;
    CampBag *bag = new_bag(camp, NULL);
    assert_ok(camp_stack_buffer_resize(camp->world, &bag->stacks, 3));
    assert_ok(camp_rank_buffer_resize(camp->world, &bag->ranks, 2));
    assert_ok(camp_wide_buffer_resize(camp->world, &bag->wides, 1));
    assert_int_equal(bag->stacks.items[0].item, CAMP_WEAPON_CLUB);
    assert_int_equal(bag->stacks.items[2].count, 1);
    assert_int_equal(bag->ranks.items[1], CAMP_RANK_PRIVATE);
    assert_int_equal((uintptr_t)bag->wides.items % 16, 0);
}

static void map_stays_sorted_by_key(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    HasaEntity hero;
    CampBag *bag = new_bag(camp, &hero);
    assert_ok(camp_int8_point_map_put(world, &bag->prices, -100, (CampPoint){5, 0}));
    assert_ok(camp_int8_point_map_put(world, &bag->prices, 3, (CampPoint){6, 0}));
    assert_ok(camp_int8_point_map_erase(world, &bag->prices, 77));
    assert_int_equal(bag->prices.count, 3);
    assert_int_equal(bag->prices.items[0].key, -100);
    assert_near(camp_int8_point_map_find(&bag->prices, 3)->x, 6, 0);
    assert_ok(camp_int8_point_map_erase(world, &bag->prices, -1));
    assert_null(camp_int8_point_map_find(&bag->prices, -1));

    CampInt8PointMapItem items[300];
    for (int i = 0; i < 300; i++)
        items[i] = (CampInt8PointMapItem){(int8_t)(i * 37 % 100 - 50), {(float)i, 0}};
    assert_ok(camp_int8_point_map_assign(world, &bag->prices, items, 300));
    assert_int_equal(bag->prices.count, 100);
    for (int i = 200; i < 300; i++)
        assert_near(camp_int8_point_map_find(&bag->prices, items[i].key)->x, i, 0);

    HasaEntity foe = camp_pebble_new(world, NULL);
    assert_ok(camp_entity_int_map_put(world, &bag->threat, foe, 5));
    hasa_destroy(world, foe);
    assert_int_equal(*camp_entity_int_map_find(&bag->threat, foe), 5);
    assert_refused(camp, camp_entity_int_map_put(world, &bag->threat, (HasaEntity){0}, 1), HASA_BAD_ARGUMENT,
                   "null entity");
    assert_refused(camp, camp_entity_int_map_assign(world, &bag->threat, &(CampEntityIntMapItem){{0}, 1}, 1),
                   HASA_BAD_ARGUMENT, "null entity");
}

static void bad_call_changes_nothing(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    CampIntBuffer *log = &camp_globals(world)->log;
    uint64_t hash = hasa_world_hash(world);
    assert_refused(camp, camp_int_buffer_insert(world, log, 3, 0), HASA_BAD_ARGUMENT,
                   "camp_int_buffer_insert: index 3 is past the end of a buffer of 2");
    assert_refused(camp, camp_int_buffer_remove(world, log, 2), HASA_BAD_ARGUMENT, "past the end");
    assert_refused(camp, camp_int_buffer_assign(world, log, NULL, 2), HASA_BAD_ARGUMENT, "a count but no items");
    assert_refused(camp, camp_int_buffer_resize(world, log, SIZE_MAX), HASA_NO_MEMORY, "no memory");
    camp->fail_at = camp->requests + 1;
    assert_refused(camp, camp_int_buffer_resize(world, log, 1000), HASA_NO_MEMORY, "no memory for 1000 items of int");
    camp->fail_at = camp->requests + 1;
    assert_refused(camp, hasa_text_format(world, &camp_globals(world)->title, "%900d", 1), HASA_NO_MEMORY, "900 bytes");
    assert_int_equal(hasa_world_hash(world), hash);
}

static void defs_are_copied_at_the_call_and_never_written(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    char name[] = "Ada";
    CampInt8PointMapItem prices[] = {{9, {1, 0}}, {2, {2, 0}}};
    CampHeroDef def = camp_hero_defaults(world);
    def.bag.label = hasa_text(name);
    def.bag.prices = (CampInt8PointMap){.items = prices, .count = 2};
    assert_refused(camp, hasa_text_set(world, &def.bag.label, "Eve"), HASA_BAD_CALL, "owns nothing");
    assert_refused(camp, camp_stack_buffer_push(world, &def.bag.stacks, (CampStack){0}), HASA_BAD_CALL, "owns nothing");

    HasaEntity hero = camp_hero_new(world, &def), pebble = camp_pebble_new(world, NULL);
    hasa_defer_begin(world);
    for (int i = 0; i < 50; i++) /* the waiting values move as more are added */
        assert_ok(camp_bag_plug(world, hero, CAMP_PART_SPARE, &def.bag));
    assert_ok(camp_hero_morph(world, pebble, &def));
    name[0] = 'O';
    prices[1].key = 100;
    assert_ok(hasa_defer_end(world));
    const CampBag *bags[] = {camp_bag_get(world, hero), camp_bag_at(world, hero, CAMP_PART_SPARE),
                             camp_bag_get(world, pebble)};
    for (size_t i = 0; i < 3; i++) {
        assert_string_equal(bags[i]->label.chars, "Ada");
        assert_int_equal(bags[i]->prices.items[0].key, 2);
    }
    assert_int_equal(prices[0].key, 9);
    camp_survey(camp);
}

static void kept_and_compacted_parts_take_their_items_along(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    HasaEntity first = camp_mule_new(world, NULL), hero;
    const CampStack *items = new_bag(camp, &hero)->stacks.items;
    assert_ok(hasa_text_set(world, &camp_common(world, hero)->nickname, "Bo"));
    assert_ok(camp_mule_morph(world, hero, NULL));
    hasa_destroy(world, first);
    assert_ok(hasa_compact(world));
    CampBag *bag = camp_bag_get(world, hero);
    assert_ptr_equal(bag->stacks.items, items);
    assert_string_equal(camp_common(world, hero)->nickname.chars, "Bo");
    assert_ok(camp_stack_buffer_push(world, &bag->stacks, items[0]));
    camp_survey(camp);
}

static void assignment_is_reported_by_name_and_can_be_mended(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    HasaEntity hero;
    CampBag *source = new_bag(camp, NULL), *bag = new_bag(camp, &hero);
    const char *named = "field 'stacks' of Bag, in Hero 0x2, was written by a C assignment";
    bag->stacks = source->stacks;
    assert_refused(camp, camp_stack_buffer_push(world, &bag->stacks, (CampStack){0}), HASA_BAD_CALL, named);
    assert_refused(camp, camp_stack_buffer_swap(world, &source->stacks, &bag->stacks), HASA_BAD_CALL, named);
    assert_refused(camp, (hasa_world_hash(world), camp->last_result), HASA_BAD_CALL, named);
    assert_refused(camp, hasa_snapshot_take(world) ? HASA_OK : camp->last_result, HASA_BAD_CALL, named);
    assert_refused(camp, hasa_compact(world), HASA_BAD_CALL, named);
    assert_ok(camp_stack_buffer_assign(world, &bag->stacks, source->stacks.items, 1));
    assert_ptr_not_equal(bag->stacks.items, source->stacks.items);

    bag->label.chars = (const char *)16; /* nothing may read through it */
    assert_refused(camp, hasa_compact(world), HASA_BAD_CALL, "field 'label' of Bag");
    assert_ok(hasa_text_set(world, &bag->label, "mended"));
    *camp_globals(world) = camp_globals_defaults(world);
    camp_globals(world)->device = camp;
    assert_refused(camp, hasa_compact(world), HASA_BAD_CALL, "field 'title' of globals");
    camp_globals(world)->day = 9;
    assert_ok(camp_globals_reset(world));
    assert_int_equal(camp_globals(world)->day, 0);
    assert_ptr_equal(camp_globals(world)->device, camp);
    assert_ok(camp_int_buffer_push(world, &camp_globals(world)->log, 6));
    camp_survey(camp);
}

static void old_copy_that_is_put_back_is_noticed(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    CampIntBuffer *log = &camp_globals(world)->log;
    for (int frees = 0; frees < 2; frees++) {
        CampIntBuffer old = *log;
        assert_ok(camp_int_buffer_resize(world, log, 1000));
        if (frees)
            assert_ok(hasa_compact(world));
        *log = old;
        assert_refused(camp, camp_int_buffer_push(world, log, 1), HASA_BAD_CALL, "field 'log' of globals");
        assert_ok(camp_int_buffer_assign(world, log, (int[]){1}, 1));
    }
    log->count = 1000;
    assert_refused(camp, camp_int_buffer_push(world, log, 1), HASA_BAD_CALL, "field 'log' of globals");
}

static void what_an_assignment_overwrote_goes_with_the_next_clear(void **state)
{
    Camp *camp = *state;
    size_t after_first = 0;
    for (int round = 0; round < 20; round++) {
        CampBag *source = new_bag(camp, NULL), *bag = new_bag(camp, NULL);
        assert_ok(camp_stack_buffer_resize(camp->world, &bag->stacks, 10000));
        *bag = *source;
        assert_ok(hasa_world_clear(camp->world));
        after_first = round ? after_first : camp->live_bytes;
        assert_true(camp->live_bytes <= after_first && after_first < 10000 * sizeof(CampStack));
    }
    assert_string_equal(camp_globals(camp->world)->title.chars, "Day one");
    camp_survey(camp);
}

static void steady_frame_allocates_nothing_and_compaction_gives_back(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    HasaSnapshot *snapshot = camp_take(camp);
    size_t requests = 0;
    for (int frame = 0; frame < 8; frame++) {
        requests = frame == 3 ? camp->requests : requests;
        HasaEntity hero;
        CampBag *bag = new_bag(camp, &hero);
        for (int i = 0; i < 1000; i++)
            assert_ok(camp_stack_buffer_push(world, &bag->stacks, (CampStack){.note = "the program's own"}));
        assert_ok(hasa_text_format(world, &bag->label, "%500d", frame));
        assert_ok(hasa_snapshot_retake(world, snapshot));
        camp_restore(camp, snapshot);
        hasa_world_hash(world);
        hasa_destroy(world, hero);
    }
    assert_int_equal(camp->requests, requests);
    hasa_snapshot_free(snapshot);
    CampBag *bag = new_bag(camp, NULL);
    assert_ok(camp_stack_buffer_resize(world, &bag->stacks, 100000));
    assert_ok(camp_stack_buffer_resize(world, &bag->stacks, 0));
    assert_ok(hasa_compact(world));
    assert_true(camp->live_bytes < 40000);
}

static void change_from_parallel_method(Camp *camp, char hook, const CampSelf *self)
{
    (void)camp, (void)hook;
    CampBag *bag = camp_bag_get(self->world, self->entity);
    bag->stacks.items[0].count = 42;
    assert_int_equal(camp_stack_buffer_push(self->world, &bag->stacks, (CampStack){0}), HASA_BAD_CALL);
    assert_int_equal(hasa_text_set(self->world, &bag->label, "x"), HASA_BAD_CALL);
}

static void parallel_method_writes_its_items_and_changes_no_size(void **state)
{
    Camp *camp = *state;
    CampBag *bag = new_bag(camp, NULL);
    assert_ok(camp_stack_buffer_resize(camp->world, &bag->stacks, 9));
    assert_ok(camp_stack_buffer_resize(camp->world, &bag->stacks, 1));
    camp->meddler = change_from_parallel_method;
    camp_living_sort_all(camp->world);
    assert_contains(camp->error, "camp_stack_buffer_push cannot be called in a parallel method");
    assert_int_equal(bag->stacks.items[0].count, 42);
    assert_int_equal(bag->stacks.count, 1);
}

static void factory_without_memory_makes_nothing(void **state)
{
    (void)state;
    size_t failures = 0;
    for (bool is_made = false; !is_made; failures += !is_made) {
        Camp camp;
        camp_open(&camp);
        uint64_t hash = hasa_world_hash(camp.world);
        camp.fail_at = camp.requests + failures + 1;
        is_made = !hasa_is_null(camp_wagon_new(camp.world, NULL));
        camp.fail_at = 0;
        assert_true(is_made || hasa_world_hash(camp.world) == hash);
        camp_survey(&camp);
        close_and_check(&camp);
    }
    assert_true(failures > 5);
}

static void dump_shows_every_kind(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    HasaEntity hero;
    CampBag *bag = new_bag(camp, &hero);
    assert_ok(hasa_relate(world, hero, CAMP_RELATION_HUNTS, hero));
    assert_ok(camp_entity_int_map_put(world, &bag->threat, hero, 5));
    assert_ok(hasa_set_enabled(world, hero, CAMP_PART_NOTES, false));
    camp_notes_get(world, hero)->effect = (CampEffect){CAMP_EFFECT_PUSH, {.push = {1, 2}}};
    bag->ranks.items = (CampRank *)16;
    char text[4096] = "";
    FILE *file = tmpfile();
    assert_non_null(file);
    hasa_dump(world, hero, file);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    assert_contains(text, "  Hunts target: Hero 0x1\n");
    assert_contains(text, "    label: \"Satchel\"\n"
                          "    stacks: [{item: club, count: 1, note: \"\"}]\n"
                          "    threat: {Hero 0x1: 5}\n"
                          "    prices: {-1: {x: 3, y: 4}, 3: {x: 1, y: 2}}\n"
                          "    ranks: <written by a C assignment>\n");
    assert_contains(text, "    effect: {push: {x: 1, y: 2}}\n");
    char reason[200], line[300];
    assert_true(hasa_why_inactive(world, hero, CAMP_PART_NOTES, reason, sizeof reason) > 0);
    snprintf(line, sizeof line, "  notes: Notes, inactive, disabled\n    # %s\n", reason);
    assert_contains(text, line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        camp_test(text_is_copied_even_from_itself),
        camp_test(buffer_agrees_with_an_array),
        camp_test(new_items_have_their_defaults_and_alignment),
        camp_test(map_stays_sorted_by_key),
        camp_test(bad_call_changes_nothing),
        camp_test(defs_are_copied_at_the_call_and_never_written),
        camp_test(kept_and_compacted_parts_take_their_items_along),
        camp_test(assignment_is_reported_by_name_and_can_be_mended),
        camp_test(old_copy_that_is_put_back_is_noticed),
        camp_test(what_an_assignment_overwrote_goes_with_the_next_clear),
        camp_test(steady_frame_allocates_nothing_and_compaction_gives_back),
        camp_test(parallel_method_writes_its_items_and_changes_no_size),
        cmocka_unit_test(factory_without_memory_makes_nothing),
        camp_test(dump_shows_every_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
