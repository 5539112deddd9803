/* A fountain, which throws up entities of a type that it knows only by number. */
#include "game.h"

enum { JETS = 7 };

/* One jet goes straight up, and the others lean out from it and turn. */
static void launch(const CubesEmitter *emitter, const CubesSelf *self)
{
    CubesGlobals *globals = cubes_globals(self->world);
    float speed = cubes_emitter_props(self)->speed;
    int jet = (int)random_between(&globals->seed, 0, JETS + 3);
    bool upright = jet >= JETS;
    float lean = upright ? random_between(&globals->seed, 0, 0.06F) : random_between(&globals->seed, 0.11F, 0.14F);
    float spread = upright ? FULL_TURN : 0.22F;
    float angle = (float)jet * FULL_TURN / JETS + (float)globals->frame * 0.006F;
    angle += random_between(&globals->seed, 0, spread);
    float rise = speed * random_between(&globals->seed, 0.96F, 1) * (upright ? 1 : 0.8F);

    CubesCommon common = cubes_common_defaults(self->world, emitter->emits);
    common.pos = self->common->pos;
    common.pos.y += self->common->scale + common.scale;
    common.velocity = (CubesVec3){speed * lean * cosf(angle), rise, speed * lean * sinf(angle)};
    common.rot = (CubesQuat){0.6F * sinf(rise * 99), 0.8F * sinf(rise * 99), 0, cosf(rise * 99)};
    float pale = random_between(&globals->seed, 0, 1);
    common.color = (CubesColor){0.15F + 0.75F * pale * pale, 0.65F + 0.35F * pale, 1, common.color.a};
    cubes_new(self->world, emitter->emits, &common);
}

void cubes_emitter_on_update(CubesEmitter *emitter, const CubesSelf *self, float dt)
{
    const CubesProps *props = cubes_props_of_type(self->world, emitter->emits);
    if (!props)
        return;
    emitter->owed += props->per_second * dt;
    int due = (int)emitter->owed;
    emitter->owed -= (float)due;
    for (int i = 0; i < due && hasa_count(self->world, emitter->emits) < props->most; i++)
        launch(emitter, self);
}

void fountains_change(HasaWorld *world)
{
    static const HasaType round[] = {CUBES_TYPE_SHARD_PARTICLE, CUBES_TYPE_CUBE_PARTICLE, CUBES_TYPE_CRATE,
                                     CUBES_TYPE_GHOST};
    for (CubesEmitterIter it = cubes_emitter_iter(world); cubes_emitter_next(&it);) {
        size_t at = 0;
        while (at < 3 && round[at] != it.emitter->emits)
            at++;
        it.emitter->emits = round[(at + 1) % 4];
        it.emitter->owed = 0;
    }
}
