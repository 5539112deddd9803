/* Draws a strategy game from a fixed seed, and prints it as a schema or as a header of lists for the contenders.
 * Of the traits 12% tick, 20% are tags, about 15% have hooks and about 40% are active only in some states. A unit type
 * has about 15% of them: a few traits are on most types, and most traits are on a few. */
#include "contender.h"
#include "strategy/rules.h"

#include <stdio.h>
#include <stdlib.h>

enum { LEAST = 20, MOST = 1000 };

typedef struct {
    unsigned types, traits;
    bool has_props; /* the schema has all but a trait's `value` as props */
    TraitPlan plans[MOST];
    uint8_t rates[MOST][MOST]; /* by type and trait; 0 where the type lacks the trait */
} Game;

static const char *const state_names[STRATEGY_STATES] = {"resting", "marching", "fighting", "building", "dying"};

static TraitPlan draw_trait(Random *random, unsigned trait, unsigned traits)
{
    static const uint8_t extras[] = {1, 1, 2, 2, 2, 6, 6, 14};
    static const uint8_t mask_choices[] = {0, 0, 0, 0, 0, 1, 1, 2, 3, 4};
    TraitPlan plan = {0};
    if (trait >= traits * 80 / 100)
        return plan;
    plan.extra = extras[random_below(random, sizeof extras)];
    plan.mask = mask_choices[random_below(random, sizeof mask_choices)];
    plan.ticks = trait < traits * 12 / 100;
    plan.hooked = trait % 16 < 3;
    return plan;
}

static uint32_t percent_of_types_with(unsigned trait)
{
    if (trait == HEALTH)
        return 100;
    if (trait % 25 < 2)
        return 78;
    return trait % 25 < 7 ? 25 : 5;
}

static void draw_game(Game *game)
{
    Random random = {1};
    for (unsigned trait = 0; trait < game->traits; trait++) {
        game->plans[trait] = draw_trait(&random, trait, game->traits);
        for (unsigned type = 0; type < game->types; type++)
            if (random_below(&random, 100) < percent_of_types_with(trait) || type == trait % game->types)
                game->rates[type][trait] = (uint8_t)(1 + random_below(&random, 15));
    }
}

static void print_states(uint8_t mask)
{
    const char *separator = "[";
    for (unsigned state = 0; state < STRATEGY_STATES; state++) {
        if ((mask >> state) & 1) {
            printf("%s%s", separator, state_names[state]);
            separator = ", ";
        }
    }
    printf("]");
}

static void print_component(unsigned trait, TraitPlan plan, bool has_props)
{
    printf("  Trait%u:%s\n", trait, plan.extra ? "" : " {}");
    if (plan.ticks)
        puts("    implements: Ticking");
    if (plan.hooked)
        puts("    hooks: [activate, deactivate]");
    if (plan.extra)
        printf("    fields: {value: uint32_t%srate: uint32_t, extra: {type: uint32_t, array: %d}}\n",
               has_props ? "}\n    props: {" : ", ", plan.extra);
}

static void print_part(unsigned trait, TraitPlan plan, uint8_t rate)
{
    printf("      trait%u: {type: Trait%u", trait, trait);
    if (plan.mask != ALWAYS) {
        printf(", active_in: ");
        print_states(masks[plan.mask]);
    }
    if (plan.extra)
        printf(", set: {rate: %d}", rate);
    puts("}");
}

static void print_schema(const Game *game)
{
    printf("prefix: %s\n", game->has_props ? "tactics" : "strategy");
    puts("types:\n  Point: {c: Vec3, header: vec3.h, fields: {x: float, y: float, z: float}}\n"
         "globals: {hooks: uint64_t}\n"
         "common: {position: Point}\n"
         "interfaces:\n  Ticking:\n    methods:\n      tick: {args: {dt: float}}\n"
         "components:");
    for (unsigned trait = 0; trait < game->traits; trait++)
        print_component(trait, game->plans[trait], game->has_props);
    puts("entities:");
    for (unsigned type = 0; type < game->types; type++) {
        printf("  Unit%u:\n    states: ", type);
        print_states(masks[ALWAYS]);
        puts("\n    parts:");
        for (unsigned trait = 0; trait < game->traits; trait++)
            if (game->rates[type][trait])
                print_part(trait, game->plans[trait], game->rates[type][trait]);
    }
}

static void print_lists(const Game *game)
{
    printf("#define EACH_TYPE(X)");
    for (unsigned type = 0; type < game->types; type++)
        printf(" X(%u)", type);
    static const char *const lists[] = {"TAG", "TRAIT_WITH_DATA", "TICKING_TRAIT", "HOOKED_TRAIT"};
    for (size_t list = 0; list < sizeof lists / sizeof lists[0]; list++) {
        printf("\n#define EACH_%s(X)", lists[list]);
        for (unsigned trait = 0; trait < game->traits; trait++) {
            TraitPlan plan = game->plans[trait];
            const bool belongs[] = {!plan.extra, plan.extra, plan.ticks, plan.hooked};
            if (belongs[list])
                printf(" X(%u)", trait);
        }
    }
    puts("\n");
}

static void print_parts(const Game *game)
{
    unsigned starts[MOST + 1] = {0};
    puts("static CONSTANT PartPlan part_plans[] = {");
    for (unsigned type = 0; type < game->types; type++) {
        starts[type + 1] = starts[type];
        for (unsigned trait = 0; trait < game->traits; trait++) {
            if (game->rates[type][trait]) {
                printf("{%u, %d},", trait, game->plans[trait].extra ? game->rates[type][trait] : 0);
                starts[type + 1]++;
            }
        }
        putchar('\n');
    }
    puts("};\n\n/* A type's parts run from its entry here to the next type's. */\n"
         "static CONSTANT uint32_t first_part[UNIT_TYPES + 1] = {");
    for (unsigned type = 0; type <= game->types; type++)
        printf("%u,\n", starts[type]);
    puts("};");
}

static void print_header(const Game *game)
{
    printf("/* Written by make_game. */\n#include \"strategy/rules.h\"\n\nenum { UNIT_TYPES = %u, TRAITS = %u };\n\n",
           game->types, game->traits);
    print_lists(game);
    puts("static CONSTANT TraitPlan trait_plans[TRAITS] = {");
    for (const TraitPlan *plan = game->plans; plan < game->plans + game->traits; plan++)
        printf("{%d, %d, %d, %d},\n", plan->extra, plan->mask, plan->ticks, plan->hooked);
    puts("};\n");
    print_parts(game);
}

/* 0 unless the text is a number within the limits. */
static unsigned read_count(const char *text)
{
    char *end = NULL;
    unsigned long count = strtoul(text, &end, 10);
    return *end || count < LEAST || count > MOST ? 0 : (unsigned)count;
}

int main(int argc, char **argv)
{
    bool props = argc == 4 && strcmp(argv[1], "props") == 0;
    bool schema = props || (argc == 4 && strcmp(argv[1], "schema") == 0);
    bool header = argc == 4 && strcmp(argv[1], "header") == 0;
    if ((!schema && !header) || !read_count(argv[2]) || !read_count(argv[3])) {
        fprintf(stderr, "usage: make_game schema|props|header TYPES TRAITS, each from %d to %d\n", LEAST, MOST);
        return 2;
    }
    Game *game = calloc(1, sizeof *game);
    if (!game) {
        perror("make_game");
        return 1;
    }
    game->has_props = props;
    game->types = read_count(argv[2]);
    game->traits = read_count(argv[3]);
    draw_game(game);
    (schema ? print_schema : print_header)(game);
    free(game);
    return fflush(stdout) != 0 || ferror(stdout);
}
