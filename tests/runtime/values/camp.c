#include "camp.h"

#include "camp.gen.c" /* NOLINT(bugprone-suspicious-include): it may be included or compiled alone */

#include <stdlib.h>

#define REQUIRE(test) ((test) ? (void)0 : (fprintf(stderr, "camp.c:%d: not so: %s\n", __LINE__, #test), abort()))

/* Behaviour */

static Camp *note_call(const CampSelf *self, char hook)
{
    Camp *camp = camp_globals(self->world)->device;
    size_t length = strlen(camp->trace);
    if (hook != 'm' && length + 1 < sizeof camp->trace)
        memcpy(camp->trace + length, (char[]){hook, '\0'}, 2);
    if (camp->meddler)
        camp->meddler(camp, hook, self);
    return camp;
}

bool camp_body_on_create(CampBody *body, const CampSelf *self)
{
    REQUIRE(!body->handle);
    body->handle = body;
    note_call(self, 'c')->bodies++;
    return true;
}

void camp_body_on_activate(CampBody *body, const CampSelf *self)
{
    if (!hasa_is_restoring(self->world))
        body->wakings = body->wakings % 1000 + 1;
    note_call(self, 'a');
}

void camp_body_on_deactivate(CampBody *body, const CampSelf *self)
{
    REQUIRE(body->handle);
    note_call(self, 'e');
}

void camp_body_on_restore(CampBody *body, const CampSelf *self)
{
    REQUIRE(body->handle);
    note_call(self, 'r');
}

void camp_body_on_destroy(CampBody *body, const CampSelf *self)
{
    REQUIRE(body->handle);
    REQUIRE(note_call(self, 'd')->bodies-- > 0);
}

bool camp_lamp_on_create(CampLamp *lamp, const CampSelf *self)
{
    (void)lamp;
    note_call(self, 'C')->lamps++;
    return true;
}

void camp_lamp_on_destroy(CampLamp *lamp, const CampSelf *self)
{
    (void)lamp;
    REQUIRE(note_call(self, 'D')->lamps-- > 0);
}

/* What it does depends on the order of the calls. */
void camp_bag_on_live(CampBag *bag, const CampSelf *self, float dt)
{
    CampGlobals *globals = camp_globals(self->world);
    globals->day = (int)(((unsigned)globals->day * 31 + (unsigned)self->entity.bits) % 100000);
    self->common->at.x += dt;
    if (bag->stacks.count)
        bag->stacks.items[0].count = globals->day;
    camp_step_emit(self->world, &(CampStep){self->entity});
}

void camp_bag_on_rest(CampBag *bag, const CampSelf *self)
{
    (void)bag;
    note_call(self, 'm');
}

void camp_bag_on_sort(CampBag *bag, const CampSelf *self)
{
    (void)bag;
    note_call(self, 'm');
}

/* Worlds */

static void *allocate_for_camp(void *user, size_t size, size_t align)
{
    (void)align;
    Camp *camp = user;
    void *memory = ++camp->requests == camp->fail_at || size > 1 << 30 ? NULL : malloc(size);
    if (!memory)
        return NULL;
    camp->live_bytes += size;
    camp->peak_bytes = camp->live_bytes > camp->peak_bytes ? camp->live_bytes : camp->peak_bytes;
    return memset(memory, 0xa5, size);
}

static void release_for_camp(void *user, void *memory, size_t size)
{
    ((Camp *)user)->live_bytes -= size;
    static void *(*const volatile spoil)(void *, int, size_t) = memset; /* which the compiler cannot drop */
    spoil(memory, 0xdd, size);
    free(memory);
}

static void keep_error(void *user, HasaResult result, const char *message)
{
    Camp *camp = user;
    camp->error_count++;
    camp->last_result = result;
    snprintf(camp->error, sizeof camp->error, "%s", message);
}

void camp_open(Camp *camp)
{
    *camp = (Camp){.world = NULL};
    camp->world = camp_world_new(&(HasaWorldDef){allocate_for_camp, release_for_camp, keep_error, camp});
    REQUIRE(camp->world);
    camp_globals(camp->world)->device = camp;
}

void camp_close(Camp *camp)
{
    camp->meddler = NULL;
    REQUIRE(hasa_world_free(camp->world) == HASA_OK);
    REQUIRE(!camp->bodies && !camp->lamps);
    camp->world = NULL;
}

/* Play. Each statement draws at most one number, since C leaves the order of arguments open. */

uint32_t camp_random(uint64_t *state, size_t limit)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*state >> 33) % limit);
}

static HasaEntity pick(const HasaWorld *world, uint64_t *random)
{
    uint32_t skipped = camp_random(random, hasa_count(world, 0) + 1);
    for (CampIter it = camp_iter(world); camp_next(&it);)
        if (skipped-- == 0)
            return it.entity;
    return (HasaEntity){0};
}

static const char *const words[] = {NULL, "", "oak", "elm", "a rather longer remark, which ends in \xc3\xa9"};
static const int16_t steps_north[] = {1, -2, 300, 4};
static const CampStop twigs[] = {{.name = "twig"}, {.at = {1, 2}}};
static const CampStop stops[] = {{.name = "gate", .branches = {twigs, 2}}, {.branches = {twigs, 1}}, {.name = "oak"}};

static CampEffect effect_for(uint32_t number)
{
    CampEffect effect;
    memset(&effect, (int)number, sizeof effect);
    effect.kind = (int32_t)(number % 4);
    if (effect.kind == CAMP_EFFECT_DAMAGE)
        effect.as.damage = (int)number - 500;
    else if (effect.kind == CAMP_EFFECT_SAY)
        effect.as.say = words[number % 5];
    else if (effect.kind == CAMP_EFFECT_PUSH)
        effect.as.push = (CampPoint){(float)number / 8, -1};
    else
        effect.as.path = (CampInt16List){steps_north, number % 5};
    return effect;
}

static void change_bag(HasaWorld *world, CampBag *bag, HasaEntity other, uint32_t number)
{
    switch (number % 9) {
    case 0:
        hasa_text_format(world, &bag->label, "%.20s %u", bag->label.chars, (unsigned)number);
        break;
    case 1:
    case 2:
        camp_stack_buffer_push(world, &bag->stacks, (CampStack){CAMP_WEAPON_BOW, (int)number, words[number % 5]});
        break;
    case 3:
        camp_stack_buffer_resize(world, &bag->stacks, number % 4);
        break;
    case 4:
        if (!hasa_is_null(other))
            camp_entity_int_map_put(world, &bag->threat, other, (int)number);
        break;
    case 5:
        camp_int8_point_map_put(world, &bag->prices, (int8_t)(number % 200 - 100), (CampPoint){(float)number, 0.5F});
        break;
    case 6:
        camp_rank_buffer_resize(world, &bag->ranks, number % 7);
        break;
    case 7:
        camp_wide_buffer_push(world, &bag->wides, (CampWide){{number / 4.0, -1e300}});
        break;
    default:
        camp_effect_buffer_push(world, &bag->effects, effect_for(number / 9));
    }
}

static void change_notes(CampNotes *notes, HasaEntity other, uint32_t number)
{
    notes->name = words[number % 5];
    if (number % 3 == 0)
        notes->route = (CampStopList){stops + number % 2, number / 3 % 3};
    notes->effect = effect_for(number);
    notes->rank = number % 2 ? CAMP_RANK_CAPTAIN : CAMP_RANK_PRIVATE;
    notes->marks = number % 8;
    notes->seen = number % 7 < 3;
    notes->tiny = (int8_t)(number % 256 - 128);
    notes->huge = number * UINT64_C(0x9e3779b97f4a7c15);
    notes->exact = ((double)number - 500) / 16;
    notes->friend_of = other;
    notes->prey = (HasaType)(number % 4);
    notes->cells[number % 40] = (int16_t)(500 - (int)number);
    notes->pair[number % 2].y = -(float)number;
}

static void change_switch(HasaWorld *world, HasaEntity entity, uint32_t number)
{
    bool on = number / 8 % 2, is_hero = hasa_type(world, entity) == CAMP_TYPE_HERO;
    if (number % 8 < 2 && (is_hero || hasa_type(world, entity) == CAMP_TYPE_CRATE))
        hasa_set_state(world, entity, on ? CAMP_STATE_AWAKE : CAMP_STATE_ASLEEP);
    else if (number % 8 == 2 && is_hero)
        hasa_set_enabled(world, entity, CAMP_PART_BAG, on);
    else if (number % 8 == 3 && is_hero)
        hasa_grant(world, entity, CAMP_CONDITION_WET);
    else if (number % 8 == 4)
        hasa_set_asleep(world, entity, on);
    else if (is_hero && on)
        camp_bag_plug(world, entity, CAMP_PART_SPARE, camp_bag_get(world, entity));
    else if (is_hero)
        hasa_unplug(world, entity, CAMP_PART_SPARE);
}

static uint64_t take_step(HasaWorld *world, uint64_t *random)
{
    HasaEntity entity = pick(world, random), other = pick(world, random);
    uint32_t number = camp_random(random, 1000), choice = camp_random(random, 100);
    HasaType type = (HasaType)(1 + number % CAMP_TYPE_PEBBLE);
    if (choice < 22)
        return camp_new(world, number % 3 ? type : CAMP_TYPE_HERO, NULL).bits;
    if (choice < 31)
        hasa_destroy(world, entity);
    else if (choice < 36)
        camp_morph(world, entity, type);
    else if (choice < 40)
        hasa_set_parent(world, entity, other);
    else if (choice < 41)
        hasa_compact(world);
    else if (choice < 44)
        camp_living_live_all(world, 0.25F);
    else if (choice < 46)
        camp_int_buffer_insert(world, &camp_globals(world)->log, 0, (int)number);
    else if (choice < 48 && hasa_alive(world, entity))
        hasa_text_set(world, &camp_common(world, entity)->nickname, words[number % 5]);
    else if (choice < 56 && camp_bag_get(world, entity) && camp_notes_get(world, other))
        hasa_relate(world, entity, CAMP_RELATION_HUNTS, other);
    else if (choice < 76 && camp_bag_get(world, entity))
        change_bag(world, camp_bag_get(world, entity), other, number);
    else if (choice < 85 && camp_notes_get(world, entity))
        change_notes(camp_notes_get(world, entity), other, number);
    else
        change_switch(world, entity, number);
    return entity.bits;
}

static uint64_t fold(uint64_t digest, uint64_t value)
{
    return (digest ^ value) * UINT64_C(0x100000001b3) + (digest >> 32);
}

uint64_t camp_play(Camp *camp, uint64_t seed, size_t steps)
{
    uint64_t digest = camp_survey(camp);
    for (size_t i = 0; i < steps; i++) {
        bool defers = i % 16 == 7; /* so that some plugs and morphs wait */
        if (defers)
            hasa_defer_begin(camp->world);
        for (size_t j = 0; j < (defers ? 3 : 1); j++)
            digest = fold(digest, take_step(camp->world, &seed));
        if (defers)
            hasa_defer_end(camp->world);
        hasa_events_clear(camp->world);
    }
    return fold(digest, camp_survey(camp));
}

/* Rules */

static void check_bag(const CampBag *bag)
{
    REQUIRE(strlen(bag->label.chars) == bag->label.length);
    REQUIRE(!bag->wides.count || (uintptr_t)bag->wides.items % 16 == 0);
    for (size_t i = 0; i < bag->threat.count; i++)
        REQUIRE(!hasa_is_null(bag->threat.items[i].key) &&
                camp_entity_int_map_find(&bag->threat, bag->threat.items[i].key) == &bag->threat.items[i].value);
    for (size_t i = 1; i < bag->prices.count; i++)
        REQUIRE(bag->prices.items[i - 1].key < bag->prices.items[i].key);
    for (size_t i = 0; i < bag->effects.count; i++)
        REQUIRE(bag->effects.items[i].kind >= 0 && bag->effects.items[i].kind <= CAMP_EFFECT_PATH);
    for (size_t i = 0; i < bag->stacks.count; i++)
        REQUIRE(bag->stacks.items[i].item <= CAMP_WEAPON_BOW);
}

static void check_activity(const HasaWorld *world, HasaEntity entity)
{
    if (camp_body_get(world, entity))
        REQUIRE(hasa_is_active(world, entity, CAMP_PART_BODY) ==
                (hasa_state(world, entity) == CAMP_STATE_AWAKE && hasa_is_enabled(world, entity, CAMP_PART_BODY)));
    if (hasa_type(world, entity) == CAMP_TYPE_HERO)
        REQUIRE(hasa_is_active(world, entity, CAMP_PART_SPARE) ==
                (camp_bag_at(world, entity, CAMP_PART_SPARE) && hasa_is_enabled(world, entity, CAMP_PART_SPARE)));
    HasaEntity prey = hasa_target(world, entity, CAMP_RELATION_HUNTS);
    REQUIRE(hasa_is_null(prey) || (camp_notes_get(world, prey) && camp_bag_get(world, entity) &&
                                   hasa_has_condition(world, entity, CAMP_CONDITION_HUNTING)));
}

uint64_t camp_survey(const Camp *camp)
{
    const HasaWorld *world = camp->world;
    size_t errors = camp->error_count, entities = 0, relatives = 0, relatives_listed = 0;
    uint64_t digest = hasa_world_hash(world);
    for (CampIter it = camp_iter(world); camp_next(&it); entities++) {
        REQUIRE(hasa_alive(world, it.entity) && strlen(it.common->nickname.chars) == it.common->nickname.length);
        digest = fold(digest, it.entity.bits);
        relatives += !hasa_is_null(hasa_parent(world, it.entity));
        relatives += !hasa_is_null(hasa_target(world, it.entity, CAMP_RELATION_HUNTS));
        for (HasaChildIter child = hasa_child_iter(world, it.entity); hasa_child_next(&child); relatives_listed++) {
            REQUIRE(hasa_same(hasa_parent(world, child.entity), it.entity));
            digest = fold(digest, child.entity.bits);
        }
        for (HasaSourceIter source = hasa_source_iter(world, it.entity, CAMP_RELATION_HUNTS); hasa_source_next(&source);
             relatives_listed++)
            digest = fold(digest, source.entity.bits);
        HasaScene scene = hasa_scene_of(world, it.entity);
        REQUIRE(!scene.number || hasa_scene_is_open(world, scene));
        check_activity(world, it.entity);
        const CampNotes *notes = camp_notes_get(world, it.entity);
        REQUIRE(!notes || (*(const unsigned char *)&notes->seen <= 1 && notes->effect.kind <= CAMP_EFFECT_PATH));
    }
    for (CampBagIter it = camp_bag_iter(world); camp_bag_next(&it);)
        check_bag(it.bag);
    REQUIRE(entities == hasa_count(world, 0) && relatives == relatives_listed);
    REQUIRE(entities == hasa_parents_first(world, (HasaEntity){0}, NULL, 0));
    REQUIRE(camp->bodies == hasa_count(world, CAMP_TYPE_CRATE) && camp->lamps == hasa_count(world, CAMP_TYPE_LANTERN));
    REQUIRE(camp->error_count == errors);
    return digest;
}
