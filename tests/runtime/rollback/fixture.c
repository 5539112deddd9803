#include "fixture.h"

#include "park.gen.c" /* NOLINT(bugprone-suspicious-include): it may be included or compiled alone */

static Park *park_of(const ParkSelf *self)
{
    return park_globals(self->world)->device;
}

static bool note_hook(const ParkSelf *self, char hook)
{
    Park *park = park_of(self);
    size_t length = strlen(park->trace);
    if (length + 1 < sizeof park->trace) {
        park->trace[length] = (char)(hasa_is_restoring(self->world) ? hook - 'a' + 'A' : hook);
        park->trace[length + 1] = '\0';
    }
    return !park->meddler || park->meddler(park, hook, self);
}

bool park_heart_on_create(ParkHeart *heart, const ParkSelf *self)
{
    assert_null(heart->token);
    if (!note_hook(self, 'c'))
        return false;
    heart->token = park_of(self);
    park_of(self)->created++;
    return true;
}

void park_heart_on_activate(ParkHeart *heart, const ParkSelf *self)
{
    assert_ptr_equal(heart->token, park_of(self));
    park_of(self)->active++;
    note_hook(self, 'a');
}

void park_heart_on_deactivate(ParkHeart *heart, const ParkSelf *self)
{
    assert_ptr_equal(heart->token, park_of(self));
    assert_true(park_of(self)->active-- > 0);
    note_hook(self, 'e');
}

void park_heart_on_destroy(ParkHeart *heart, const ParkSelf *self)
{
    assert_ptr_equal(heart->token, park_of(self));
    assert_true(park_of(self)->created-- > 0);
    note_hook(self, 'd');
}

void park_walker_on_move(ParkWalker *walker, const ParkSelf *self, float dt)
{
    self->common->at.x += walker->speed * dt;
    if (park_of(self)->meddler)
        park_of(self)->meddler(park_of(self), 'm', self);
}

static void keep_error(void *user, HasaResult result, const char *message)
{
    Park *park = user;
    park->error_count++;
    park->last_result = result;
    snprintf(park->error, sizeof park->error, "%s", message);
}

Park *park_open(void)
{
    Park *park = calloc(1, sizeof *park);
    assert_non_null(park);
    park->world = park_world_new(&(HasaWorldDef){test_allocate, test_release, keep_error, park});
    assert_non_null(park->world);
    park_globals(park->world)->device = park;
    return park;
}

void park_close(Park *park)
{
    park->meddler = NULL;
    assert_int_equal(hasa_world_free(park->world), HASA_OK);
    assert_int_equal(park->created, 0);
    assert_int_equal(park->active, 0);
    assert_int_equal(park->allocator.live_blocks, 0);
    free(park);
}

int park_setup(void **state)
{
    *state = park_open();
    return 0;
}

int park_teardown(void **state)
{
    park_close(*state);
    return 0;
}

static uint32_t below(uint64_t *random, size_t limit)
{
    *random = *random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*random >> 33) % limit);
}

static HasaEntity pick(const HasaWorld *world, uint64_t *random)
{
    uint32_t skipped = below(random, hasa_count(world, 0) + 1);
    for (ParkIter it = park_iter(world); park_next(&it);)
        if (skipped-- == 0)
            return it.entity;
    return (HasaEntity){0};
}

static void change_switch(HasaWorld *world, HasaEntity entity, uint64_t *random)
{
    bool on = below(random, 2);
    switch (below(random, 5)) {
    case 0:
        hasa_set_state(world, entity, on ? PARK_STATE_AWAKE : PARK_STATE_RESTING);
        break;
    case 1:
        hasa_set_enabled(world, entity, below(random, 2) ? PARK_PART_HEART : PARK_PART_LEGS, on);
        break;
    case 2:
        (on ? hasa_grant : hasa_revoke)(world, entity, PARK_CONDITION_WET);
        break;
    case 3:
        hasa_set_asleep(world, entity, on);
        break;
    default:
        if (on)
            park_runner_plug(world, entity, PARK_PART_LEGS, NULL);
        else
            hasa_unplug(world, entity, PARK_PART_LEGS);
    }
}

static uint64_t take_step(HasaWorld *world, uint64_t *random)
{
    HasaEntity entity = pick(world, random);
    HasaType type = (HasaType)(1 + below(random, 4));
    uint32_t choice = below(random, 100);
    if (choice < 35)
        return park_new(world, type, NULL).bits;
    if (choice < 53)
        hasa_destroy(world, entity);
    else if (choice < 63)
        park_morph(world, entity, type);
    else if (choice < 68)
        hasa_set_parent(world, entity, pick(world, random));
    else if (choice < 69)
        hasa_compact(world);
    else if (choice < 73)
        park_moving_move_all(world, 0.25F);
    else if (choice < 77)
        park_globals(world)->keeper = entity;
    else
        change_switch(world, entity, random);
    return entity.bits;
}

static uint64_t fold(uint64_t digest, uint64_t value)
{
    return (digest ^ value) * UINT64_C(0x100000001b3) + (digest >> 32);
}

static uint64_t survey(Park *park, uint64_t digest)
{
    const HasaWorld *world = park->world;
    size_t entities = 0, active = 0;
    for (ParkIter it = park_iter(world); park_next(&it); entities++) {
        digest = fold(digest, it.entity.bits);
        active += hasa_is_active(world, it.entity, PARK_PART_HEART);
        for (HasaChildIter child = hasa_child_iter(world, it.entity); hasa_child_next(&child);)
            digest = fold(digest, child.entity.bits);
        digest = fold(digest, hasa_child(world, it.entity, PARK_CHILD_HEN).bits);
        const ParkRunner *runner = park_runner_get(world, it.entity);
        const ParkLungs *lungs = park_lungs_get(world, it.entity);
        assert_true(!runner || runner->heart == park_heart_get(world, it.entity));
        assert_true(!lungs || lungs->heart == park_heart_get(world, it.entity));
    }
    for (ParkWalkerIter it = park_walker_iter(world); park_walker_next(&it);)
        digest = fold(digest, it.entity.bits);
    assert_int_equal(entities, hasa_count(world, 0));
    assert_int_equal(park->created, hasa_count(world, PARK_TYPE_GOOSE) + hasa_count(world, PARK_TYPE_FOX));
    assert_int_equal(park->active, active);
    return fold(digest, hasa_world_hash(world));
}

uint64_t park_play(Park *park, uint64_t seed, size_t steps)
{
    uint64_t digest = survey(park, 0);
    for (size_t i = 0; i < steps; i++)
        digest = fold(digest, take_step(park->world, &seed));
    return survey(park, digest);
}

char *park_dump(const HasaWorld *world, HasaEntity entity)
{
    enum { ROOM = 65536 };
    FILE *file = tmpfile();
    char *text = calloc(1, ROOM);
    assert_true(file && text);
    hasa_dump(world, entity, file);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    assert_true(fread(text, 1, ROOM, file) < ROOM);
    fclose(file);
    return text;
}
