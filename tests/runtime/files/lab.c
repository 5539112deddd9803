#include "lab.h"

#include <stdio.h>

const char lab_busy_scene[] =
    "globals: {score: 7, title: Level one, leader: a, squad: [a, b]}\n"
    "entities:\n"
    "  - type: Unit\n"
    "    id: a\n"
    "    conditions: {stunned: 2}\n"
    "    parts:\n"
    "      living: {set: {foe: b, orders: [{target: b, note: go, escorts: [a, gun]}]}}\n"
    "      moving: {type: Follower, set: {gap: 0.1}}\n"
    "  - {type: Unit, id: b, state: dying, asleep: true, parent: tank, parts: {moving: none}}\n"
    "  - {type: Tank, id: tank, children: {gun: {id: gun}, flag: none}}\n"
    "  - {type: Sample, parts: {names: {set: {texts: [x, y], layers: [wall], spawns: Gun}}}}\n";

static void *allocate(void *user, size_t size, size_t align)
{
    Lab *lab = user;
    return lab->budget && lab->allocator.live_bytes + size > lab->budget ? NULL
                                                                         : test_allocate(&lab->allocator, size, align);
}

static void release(void *user, void *memory, size_t size)
{
    test_release(&((Lab *)user)->allocator, memory, size);
}

static void keep_error(void *user, HasaResult result, const char *message)
{
    Lab *lab = user;
    lab->result = result;
    lab->error_count++;
    snprintf(lab->message, sizeof lab->message, "%s", message);
}

void lab_open(Lab *lab)
{
    *lab = (Lab){.world = NULL};
    lab->world = lab_world_new(&(HasaWorldDef){allocate, release, keep_error, lab});
    assert_non_null(lab->world);
    lab_globals(lab->world)->cookie = lab;
}

void lab_close(Lab *lab)
{
    assert_int_equal(hasa_world_free(lab->world), HASA_OK);
    assert_int_equal(lab->allocator.live_blocks, 0);
}

int lab_setup(void **state)
{
    Lab *lab = malloc(sizeof *lab);
    assert_non_null(lab);
    lab_open(lab);
    *state = lab;
    return 0;
}

int lab_teardown(void **state)
{
    lab_close(*state);
    free(*state);
    return 0;
}

HasaResult lab_try_scene(Lab *lab, const char *text)
{
    return hasa_scene_spawn_memory(lab->world, "level.yaml", text, strlen(text));
}

HasaResult lab_try_load(Lab *lab, const char *text)
{
    return hasa_load_memory(lab->world, "save.yaml", text, strlen(text));
}

static void expect_ok(const Lab *lab, HasaResult result)
{
    if (result != HASA_OK)
        fail_msg("%s", lab->message);
}

void lab_scene(Lab *lab, const char *text)
{
    expect_ok(lab, lab_try_scene(lab, text));
}

HasaSave lab_save(Lab *lab)
{
    HasaSave save;
    expect_ok(lab, hasa_save_memory(lab->world, &save));
    assert_int_equal(strlen(save.text), save.length);
    return save;
}

HasaEntity lab_entity(const Lab *lab, const char *id)
{
    HasaEntity entity = hasa_scene_entity(lab->world, id);
    assert_true(hasa_alive(lab->world, entity));
    return entity;
}

void lab_transfer(Lab *from, Lab *to)
{
    HasaSave first = lab_save(from);
    uint64_t hash = hasa_world_hash(from->world);
    expect_ok(to, lab_try_load(to, first.text));
    assert_true(hasa_world_hash(to->world) == hash);
    HasaSave second = lab_save(to);
    assert_string_equal(first.text, second.text);
    hasa_save_free(&first);
    hasa_save_free(&second);
}

static Lab *lab_of(const LabSelf *self)
{
    return lab_globals(self->world)->cookie;
}

static void record(const LabLiving *living, const LabSelf *self, const char *letters)
{
    Lab *lab = lab_of(self);
    size_t length = strlen(lab->trace);
    snprintf(lab->trace + length, sizeof lab->trace - length, "%c%d ", letters[hasa_is_restoring(self->world)],
             living->hp);
}

bool lab_living_on_create(LabLiving *living, const LabSelf *self)
{
    assert_null(living->cookie);
    living->cookie = living;
    record(living, self, "cC");
    if (lab_of(self)->on_create)
        lab_of(self)->on_create(living, self);
    return living->hp != REFUSING_HP;
}

void lab_living_on_activate(LabLiving *living, const LabSelf *self)
{
    record(living, self, "aA");
}

void lab_living_on_deactivate(LabLiving *living, const LabSelf *self)
{
    record(living, self, "dD");
}

void lab_living_on_destroy(LabLiving *living, const LabSelf *self)
{
    assert_non_null(living->cookie);
    record(living, self, "xX");
}

void lab_walker_on_move(LabWalker *walker, const LabSelf *self)
{
    self->common->pos.x += walker->speed;
    if (lab_of(self)->on_move)
        lab_of(self)->on_move(self);
}

void lab_follower_on_move(LabFollower *follower, const LabSelf *self)
{
    self->common->pos.y += (float)follower->living->hp;
}

void lab_bomber_on_move(LabBomber *bomber, const LabSelf *self)
{
    (void)bomber;
    hasa_set_state(self->world, self->entity, LAB_STATE_DYING);
}

void lab_shadow_on_move(LabShadow *shadow, const LabSelf *self)
{
    self->common->pos.y += shadow->body ? 1.0F : 0.0F;
}

void lab_copycat_on_move(LabCopycat *copycat, const LabSelf *self)
{
    self->common->pos.y += copycat->model ? 1.0F : 0.0F;
}
