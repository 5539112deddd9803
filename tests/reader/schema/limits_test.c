/* Each limit works at its maximum, and one more is refused at its line. */
#include "fixture.h"

/* `head`, then `line` for each number from 1 to `count`, then `tail`. In a line, # is its number and < the one before.
 */
typedef struct Pattern {
    const char *head, *line, *tail;
} Pattern;

static const char *expand(Fixture *fixture, Pattern pattern, int count)
{
    Text text = {.arena = &fixture->arena};
    hasa_text_add(&text, pattern.head);
    for (int number = 1; number <= count; number++) {
        for (const char *c = pattern.line; *c; c++) {
            if (*c == '#' || *c == '<')
                hasa_text_add(&text, hasa_arena_format(&fixture->arena, "%d", number - (*c == '<')));
            else
                hasa_text_add_char(&text, *c);
        }
        hasa_text_add_char(&text, '\n');
    }
    hasa_text_add(&text, pattern.tail ? pattern.tail : "");
    return hasa_text_string(&text);
}

/* Gives the model at the limit. */
static const Model *check_limit(void **state, Pattern pattern, int limit, const char *message)
{
    Fixture *fixture = *state;
    int line = limit + 1;
    for (const char *c = pattern.head; *c; c++)
        line += *c == '\n';
    assert_refused(fixture, expand(fixture, pattern, limit + 1), message);
    assert_contains(messages(fixture), hasa_arena_format(&fixture->arena, "game.yaml:%d:", line));
    return load_text(fixture, expand(fixture, pattern, limit));
}

static void a_type_has_64_states(void **state)
{
    Pattern pattern = {"components: {Tag: {}}\nentities:\n E:\n  states:\n", "  - s#",
                       "  parts: {all: Tag, some: {type: Tag, active_in: [s32, s33, s64]}}"};
    const Model *model = check_limit(state, pattern, MAX_STATES, "may have 64 states, and 's65' is one too many");
    assert_true(part_named(model, "E", "all")->states == UINT64_MAX);
    assert_true(part_named(model, "E", "some")->states == UINT64_C(0x8000000180000000));
}

static void transitions_reach_the_last_state(void **state)
{
    Pattern states = {"entities:\n E:\n  states:\n  - s0\n", "  - s#", "  transitions:\n"};
    Pattern chain = {expand(*state, states, MAX_STATES - 1), "    s<: s#", NULL};
    const EntityType *type = type_named(load_text(*state, expand(*state, chain, MAX_STATES - 1)), "E");
    assert_true(type->states[62].next == UINT64_C(1) << 63);
}

static void inherited_states_count(void **state)
{
    Pattern pattern = {"entities:\n A:\n  states:\n", "  - s#",
                       " B: {states: [more]}\n C: {extends: [A, B]}\n D: {extends: C}"};
    assert_refused(*state, expand(*state, pattern, MAX_STATES), "C may have 64 states, and 'more'");
}

static void a_type_has_64_conditions(void **state)
{
    Pattern pattern = {"components: {Tag: {}}\nentities:\n E:\n  conditions:\n", "  - c#",
                       "  parts: {t: {type: Tag, when: c64}}"};
    const Model *model = check_limit(state, pattern, MAX_CONDITIONS, "may have 64 conditions");
    assert_true(part_named(model, "E", "t")->when == UINT64_C(1) << 63);
}

static void a_type_has_255_parts_and_255_children(void **state)
{
    Pattern parts = {"components: {Tag: {}}\nentities:\n E:\n  parts:\n", "   p#: Tag", " Heir: {extends: E}"};
    assert_int_equal(type_named(check_limit(state, parts, MAX_PARTS, "may have 255 parts"), "Heir")->part_count, 255);
    Pattern children = {"entities:\n Leaf: {}\n E:\n  children:\n", "   c#: Leaf", NULL};
    assert_int_equal(type_named(check_limit(state, children, MAX_CHILDREN, "may have 255 children"), "E")->child_count,
                     255);
}

static void a_schema_has_16000_of_each_definition(void **state)
{
    const Model *model = check_limit(state, (Pattern){"components:\n", " C#: {}", NULL}, MAX_NAMES,
                                     "'C16001' is one component too many");
    assert_int_equal(model->components[MAX_NAMES - 1]->id, MAX_NAMES);
    model = check_limit(state, (Pattern){"entities:\n Base: {abstract: true}\n", " E#: {extends: Base}", NULL},
                        MAX_NAMES, "'E16001' is one entity type too many");
    assert_int_equal(type_named(model, "E16000")->id, MAX_NAMES);
}

static void a_schema_has_16000_state_and_part_names(void **state)
{
    Pattern states = {"entities:\n E0: {states: [a, b]}\n", " E#: {states: s#}", NULL};
    assert_int_equal(check_limit(state, states, MAX_NAMES - 2, "one state name too many")->states.count, MAX_NAMES);
    Pattern parts = {"components: {T: {}}\nentities:\n E0: {parts: {a: T, b: T}}\n", " E#: {parts: {p#: T}}", NULL};
    assert_int_equal(check_limit(state, parts, MAX_NAMES - 2, "one part name too many")->parts.count, MAX_NAMES);
}

static void too_many_entity_types_are_not_resolved(void **state)
{
    Pattern types = {"components: {T: {}}\nentities:\n", " E#: {parts: {p: T}}", NULL};
    assert_int_equal(type_named(try_text(*state, expand(*state, types, MAX_NAMES + 1)), "E1")->part_count, 0);
}

static void members_of_definitions_are_limited(void **state)
{
    check_limit(state, (Pattern){"globals:\n", " f#: bool", NULL}, MAX_NAMES, "may have 16000 fields");
    check_limit(state, (Pattern){"interfaces:\n I:\n  methods:\n", "   m#: {}", NULL}, MAX_NAMES,
                "may have 16000 methods");
    check_limit(state, (Pattern){"components:\n C:\n  links:\n", "   l#: C", NULL}, MAX_LINKS, "may have 255 links");
    check_limit(state, (Pattern){"components:\n C:\n  sets_states:\n", "  - s#", NULL}, MAX_STATES,
                "may set 64 states");
    const Model *model = check_limit(state, (Pattern){"types:\n F:\n  flags:\n", "  - f#", NULL}, 32, "may have 32");
    assert_true(model->types[0]->constants[31].number == INT64_C(0x80000000));
}

static void a_table_has_65535_entries(void **state)
{
    Pattern entries = {"data:\n D:\n  fields: {}\n  entries:\n", "   e#:", NULL};
    const Model *model = check_limit(state, entries, MAX_ENTRIES, "may have 65535 entries");
    assert_int_equal(hasa_find_entry(model->tables[0], "e65535")->id, MAX_ENTRIES);
}

static void memory_is_capped_at_the_definition_that_passes_it(void **state)
{
    Fixture *fixture = *state;
    const char *fields = expand(fixture, (Pattern){"common:\n", " f#: bool", "entities:\n"}, 8000);
    assert_null(try_text(fixture, expand(fixture, (Pattern){fields, " E#: {common: {f1: true}}", NULL}, 12000)));
    assert_contains(messages(fixture), "it has taken over 352 MB");
    assert_contains(messages(fixture), "{common: {f1: true}}");
}

static void a_type_has_64_parents(void **state)
{
    const char *head = expand(*state, (Pattern){"entities:\n", " P#: {}", " E:\n  extends:\n"}, MAX_PARENTS + 1);
    check_limit(state, (Pattern){head, "  - P#", NULL}, MAX_PARENTS, "may have 64 parents");
}

static void chains_are_64_deep(void **state)
{
    const char *message = "more than 64 levels deep";
    check_limit(state, (Pattern){"entities:\n E0: {}\n", " E#: {extends: E<}", NULL}, MAX_DEPTH, message);
    check_limit(state, (Pattern){"components:\n C0: {}\n", " C#: {extends: C<}", NULL}, MAX_DEPTH, message);
    check_limit(state, (Pattern){"types:\n T0: {fields: {n: int}}\n", " T#: {fields: {t: T<}}", NULL}, MAX_DEPTH,
                message);
    check_limit(state, (Pattern){"entities:\n E0: {}\n", " E#: {children: {c: E<}}", NULL}, MAX_DEPTH, message);
}

static void a_long_chain_or_cycle_is_one_error(void **state)
{
    Pattern chain = {"entities:\n", " E<: {extends: E#}", " E9000: {}"};
    assert_refused(*state, expand(*state, chain, 9000), "more than 64 levels deep");
    Pattern cycle = {"components:\n", " C<: {extends: C#}", " C40: {extends: C0}"};
    assert_refused(*state, expand(*state, cycle, 40), "C38 -> C39 -> C40 -> C0");
}

static void a_deep_lattice_resolves(void **state)
{
    Pattern lattice = {"components: {C: {fields: {a: int, b: int}}}\n"
                       "entities:\n A0: {parts: {p: C}}\n B0: {parts: {p: C}}\n",
                       " A#: {extends: [A<, B<], parts: {p: {set: {a: #}}}}\n"
                       " B#: {extends: [A<, B<], parts: {p: {set: {b: #}}}}",
                       NULL};
    const Model *model = load_text(*state, expand(*state, lattice, MAX_DEPTH));
    assert_int_equal(part_value(model, "A64", "p", "a")->integer, 64);
    assert_int_equal(part_value(model, "A64", "p", "b")->integer, 63);
    try_text(*state, expand(*state, lattice, 500));
    assert_contains(messages(*state), "'A65' extends 'A64', which makes inheritance more than 64 levels deep");
    assert_int_equal(((Fixture *)*state)->diagnostics.error_count, 2);
    assert_int_equal(type_named(try_text(*state, expand(*state, lattice, 100)), "A100")->parent_count, 0);
}

static void a_record_holds_one_megabyte(void **state)
{
    check_limit(state, (Pattern){"globals:\n", " f#: {type: double, array: 65536}", NULL}, 2, "too large to store");
    assert_refused(*state, "globals: {f: {type: bool, array: 1048577}}", "1048577");
    Pattern doubling = {"types:\n T0: {fields: {}}\n", " T#: {fields: {a: T<, b: T<}}", NULL};
    check_limit(state, doubling, 20, "too large to store");
}

static void defaults_cannot_multiply_without_bound(void **state)
{
    Pattern doubling = {"types:\n T0: {fields: {n: int}}\n",
                        " T#: {fields: {a: {type: T<, list: true, default: [{}, {}]}}}", NULL};
    check_limit(state, doubling, 22, "too large");
    Pattern nesting = {"types:\n T0: {fields: {n: int}}\n", " T#: {fields: {a: {type: T<, list: true, default: [{}]}}}",
                       NULL};
    check_limit(state, nesting, 127, "256 deep");
    Pattern backwards = {"types:\n", " T<: {fields: {a: {type: T#, list: true, default: [{}]}}}",
                         " T100: {fields: {}}"};
    assert_refused(*state, expand(*state, backwards, 100), "makes defaults nest more than 64");
}

static void a_factory_makes_at_most_65536_entities(void **state)
{
    Pattern doubling = {"entities:\n E0: {}\n", " E#: {children: {a: E<, b: E<}}", " Top: {children: {a: E15}}"};
    check_limit(state, doubling, 15, "the factory of 'E16' would make more than 65536 entities");
}

static void work_that_inheritance_multiplies_is_bounded(void **state)
{
    Fixture *fixture = *state;
    const char *links = expand(fixture,
                               (Pattern){"components:\n T: {}\n C:\n  links:\n", "   l#: {type: T, optional: true}",
                                         "entities:\n Base:\n  parts:\n"},
                               MAX_LINKS);
    const char *parts = expand(fixture, (Pattern){links, "   p#: C", NULL}, MAX_PARTS);
    assert_refused(fixture, expand(fixture, (Pattern){parts, " E#: {extends: Base}", NULL}, 1000),
                   "too large once inheritance is multiplied out");
}

static void doubles_with_huge_exponents_count_as_work(void **state)
{
    Pattern doubles = {"props:\n far:\n  type: double\n  list: true\n  default:\n", "  - 1e-300", NULL};
    assert_refused(*state, expand(*state, doubles, 110000), "it has taken over 50000000 steps");
}

static void edits_of_a_long_list_count_as_work(void **state)
{
    Pattern list = {"props:\n path:\n  type: int\n  list: true\n  default:\n", "  - 1", "entities:\n"};
    Pattern edits = {expand(*state, list, 10000), " E#: {props: {path: {append: [2]}}}", NULL};
    assert_refused(*state, expand(*state, edits, 1300), "it has taken over 50000000 steps");
}

static void a_component_with_many_interfaces_fits_just_those(void **state)
{
    Fixture *fixture = *state;
    const char *interfaces = expand(fixture,
                                    (Pattern){"interfaces:\n Spare: {}\n", " I#: {}",
                                              "components:\n Few: {implements: I20}\n Many:\n  implements:\n"},
                                    20);
    const char *head = expand(fixture, (Pattern){interfaces, "  - I#", "entities:\n E:\n  parts:\n"}, 19);
    assert_non_null(load_text(fixture, expand(fixture, (Pattern){head, "   p#: {slot: I#, type: Many}", NULL}, 19)));
    assert_refused(fixture, expand(fixture, (Pattern){head, "   p#: {slot: I#, type: Many}", NULL}, 20),
                   "does not implement I20");
    assert_refused(fixture, expand(fixture, (Pattern){head, "   p#: {slot: Spare, type: Many}", NULL}, 1),
                   "does not implement Spare");
}

static void the_search_for_suggestions_ends_but_errors_go_on(void **state)
{
    Fixture *fixture = *state;
    const char *head = expand(fixture, (Pattern){"components:\n", " Thing#: {}", "entities:\n"}, 10000);
    try_text(fixture, expand(fixture, (Pattern){head, " E#: {parts: {p: Thng#}}", NULL}, 90));
    assert_contains(messages(fixture), "'Thng1'; did you mean 'Thing1'?");
    assert_contains(messages(fixture), "'Thng90'\n");
}

static size_t memory_for(Fixture *fixture, int types)
{
    const char *line = expand(fixture, (Pattern){" E#:\n  parts:\n", "   p#: {type: C, set: {n: 1}}", NULL}, 40);
    const char *text =
        expand(fixture, (Pattern){"components: {C: {fields: {n: int}}}\nentities:\n", line, NULL}, types);
    size_t before = fixture->arena.total;
    assert_int_equal(load_text(fixture, text)->entity_type_count, types);
    return fixture->arena.total - before;
}

static void memory_grows_in_line_with_the_schema(void **state)
{
    size_t small = memory_for(*state, 100);
    assert_true(memory_for(*state, 1000) < 12 * small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        schema_test(a_type_has_64_states),
        schema_test(transitions_reach_the_last_state),
        schema_test(inherited_states_count),
        schema_test(a_type_has_64_conditions),
        schema_test(a_type_has_255_parts_and_255_children),
        schema_test(a_schema_has_16000_of_each_definition),
        schema_test(a_schema_has_16000_state_and_part_names),
        schema_test(too_many_entity_types_are_not_resolved),
        schema_test(members_of_definitions_are_limited),
        schema_test(a_table_has_65535_entries),
        schema_test(memory_is_capped_at_the_definition_that_passes_it),
        schema_test(a_type_has_64_parents),
        schema_test(chains_are_64_deep),
        schema_test(a_long_chain_or_cycle_is_one_error),
        schema_test(a_deep_lattice_resolves),
        schema_test(a_record_holds_one_megabyte),
        schema_test(defaults_cannot_multiply_without_bound),
        schema_test(a_factory_makes_at_most_65536_entities),
        schema_test(work_that_inheritance_multiplies_is_bounded),
        schema_test(doubles_with_huge_exponents_count_as_work),
        schema_test(edits_of_a_long_list_count_as_work),
        schema_test(a_component_with_many_interfaces_fits_just_those),
        schema_test(the_search_for_suggestions_ends_but_errors_go_on),
        schema_test(memory_grows_in_line_with_the_schema),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
