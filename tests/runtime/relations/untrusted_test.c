/* What a peer may say of parents, relations, scenes and births. Of all that it could send about three entities, exactly
 * as many must be accepted as there are worlds that keep the rules. */
#include "runtime/relations/meadow/meadow.h"

#include "birth/birth.h"
#include "builder/attributes.h"
#include "builder/builder.h"
#include "relations/family.h"
#include "rollback/section.h"
#include "scenes/scenes.h"

enum { ENTITIES = 3, CHOICES = ENTITIES + 1, EACH_ONE_CHOICE = CHOICES * CHOICES * CHOICES };

static HasaBuilder builder;
static HasaRow rows[ENTITIES];

static void start_building(HasaType first, HasaType others)
{
    assert_ok(hasa_builder_open(&builder, world, "test"));
    assert_true(hasa_family_reserve(builder.world));
    assert_ok(hasa_scenes_reserve(builder.world, 2, 0, 4));
    hasa_scene_add(builder.world, "a");
    hasa_scene_add(builder.world, "b");
    for (size_t i = 0; i < ENTITIES; i++) {
        assert_ok(hasa_builder_place(&builder, i ? others : first, nobody, HASA_ANY_ROW, &rows[i]));
        assert_int_equal(hasa_owner(rows[i]), i + 1);
    }
}

static void put(size_t entity, const char *name, uint32_t value)
{
    HasaAttributeIter it = {.world = builder.world};
    do
        assert_true(hasa_attribute_next(&it));
    while (strcmp(it.attribute.name, name) != 0);
    assert_ok(hasa_put_attribute(builder.world, &it.attribute, rows[entity], value, "test"));
}

/* Each digit of `choices` goes to one entity. */
static void put_each(const char *name, uint32_t choices)
{
    for (size_t i = 0; i < ENTITIES; i++, choices /= CHOICES)
        put(i, name, choices % CHOICES);
}

static bool is_accepted(void)
{
    HasaResult result = HASA_OK;
    for (const HasaAddonState *state = builder.world->first_addon; state && result == HASA_OK; state = state->next)
        if (state->addon->section && state->addon->section->finish)
            result = state->addon->section->finish(builder.world);
    assert_true(result == HASA_OK || result == HASA_BAD_ARGUMENT);
    hasa_builder_close(&builder);
    return result == HASA_OK;
}

static size_t count_accepted(HasaType first, const char *target, const char *next)
{
    size_t count = 0;
    for (uint32_t choices = 0; choices < EACH_ONE_CHOICE * EACH_ONE_CHOICE; choices++) {
        start_building(first, MEADOW_TYPE_WOLF);
        put_each(target, choices % EACH_ONE_CHOICE);
        put_each(next, choices / EACH_ONE_CHOICE);
        count += is_accepted();
    }
    return count;
}

/* One with no parents, 6 with one, 6 chains, and 3 parents of two in 2 orders. */
RULE(only_forests_are_families)
{
    assert_int_equal(count_accepted(MEADOW_TYPE_WOLF, "parent", "next_sibling"), 1 + 6 + 6 + 3 * 2);
}

/* k sources can be put in order under n targets in n (n + 1) ... (n + k - 1) ways. */
RULE(only_ordered_lists_of_sources_that_fit_are_a_relation)
{
    assert_int_equal(count_accepted(MEADOW_TYPE_WOLF, "target", "next_source"), 1 + 3 * 3 + 3 * 12 + 60);
    assert_int_equal(count_accepted(MEADOW_TYPE_STONE, "target", "next_source"), 1 + 2 * 2 + 6);
}

RULE(only_ordered_lists_of_roots_are_the_members_of_the_two_open_scenes)
{
    assert_int_equal(count_accepted(MEADOW_TYPE_WOLF, "scene", "next_in_scene"), 1 + 3 * 2 + 3 * 6 + 24);
    start_building(MEADOW_TYPE_WOLF, MEADOW_TYPE_WOLF);
    put(1, "parent", 1);
    put(1, "scene", 1);
    assert_false(is_accepted());
}

RULE(a_declared_name_needs_a_parent_that_declares_it_and_is_given_once)
{
    for (int mistake = 0; mistake < 4; mistake++) {
        start_building(mistake == 1 ? MEADOW_TYPE_WOLF : MEADOW_TYPE_SHEPHERD, MEADOW_TYPE_SHEEP);
        put(1, "parent", 1);
        put(1, "next_sibling", 3);
        put(2, "parent", 1);
        put(1, "declared_as", MEADOW_CHILD_LAMB);
        put(mistake == 2 ? 0 : 2, "declared_as", mistake == 3 ? MEADOW_CHILD_LAMB : MEADOW_CHILD_DOG);
        assert_int_equal(is_accepted(), mistake == 0);
    }
}

RULE(only_the_six_orders_of_birth_are_accepted)
{
    const HasaSection *section = hasa_birth_addon.section;
    size_t count = 0;
    for (uint32_t choices = 0; choices < EACH_ONE_CHOICE; choices++) {
        start_building(MEADOW_TYPE_WOLF, MEADOW_TYPE_WOLF);
        for (uint32_t index = 1, left = choices; index <= ENTITIES; index++, left /= CHOICES)
            assert_ok(section->add(builder.world, &(HasaFact){0, index, "", left % CHOICES}));
        assert_int_equal(section->add(builder.world, &(HasaFact){0, ENTITIES + 1, "", 0}), HASA_BAD_ARGUMENT);
        assert_int_equal(section->add(builder.world, &(HasaFact){0, 1, "", UINT64_MAX}), HASA_BAD_ARGUMENT);
        count += is_accepted();
    }
    assert_int_equal(count, 6);
}

RULE(scenes_and_ids_that_do_not_fit_together_are_refused)
{
    enum { OPEN, OPENED, ID };
    static const HasaFact bad[] = {{OPEN, 0, "none", 1},
                                   {OPEN, 2, "again", 1},
                                   {OPEN, UINT64_C(1) << 32 | 3, "far", 1},
                                   {OPENED, 0, "", 1},
                                   {OPENED, 0, "", UINT64_C(1) << 32 | 9},
                                   {ID, 3, "closed", 1},
                                   {ID, 1, "nobody", 9},
                                   {ID, 1, "twice", 2}};
    const HasaSection *section = hasa_scenes_addon.section;
    start_building(MEADOW_TYPE_WOLF, MEADOW_TYPE_WOLF);
    assert_ok(section->add(builder.world, &(HasaFact){ID, 1, "twice", 1}));
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_int_equal(section->add(builder.world, &bad[i]), HASA_BAD_ARGUMENT);
    assert_true(is_accepted());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(only_forests_are_families),
        rule(only_ordered_lists_of_sources_that_fit_are_a_relation),
        rule(only_ordered_lists_of_roots_are_the_members_of_the_two_open_scenes),
        rule(a_declared_name_needs_a_parent_that_declares_it_and_is_given_once),
        rule(only_the_six_orders_of_birth_are_accepted),
        rule(scenes_and_ids_that_do_not_fit_together_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
