/* An invisible line that calls a wave of aliens, above the top of the screen. */
#include "game.h"

enum { COLUMNS = 7 };

static void spawn_alien(HasaWorld *world, ArcadeVec2 pos, bool zigzags)
{
    float haste = (float)(arcade_globals(world)->stage - 1) * 6;
    if (zigzags) {
        ArcadeZigZagAlienDef def = arcade_zig_zag_alien_defaults(world);
        def.common.pos = pos;
        def.moving.mover.haste = haste;
        HasaEntity alien = arcade_zig_zag_alien_new(world, &def);
        if (hasa_alive(world, alien))
            arcade_living_get(world, alien)->since_beat =
                arcade_living_props_at(world, alien, ARCADE_PART_LIVING)->beat / 2;
    } else {
        ArcadeAlienDef def = arcade_alien_defaults(world);
        def.common.pos = pos;
        def.moving.haste = haste;
        arcade_alien_new(world, &def);
    }
}

void arcade_wave_trigger_on_touch(ArcadeWaveTrigger *wave, const ArcadeSelf *self, HasaEntity other)
{
    ArcadeGlobals *globals = arcade_globals(self->world);
    if (!is_player(self->world, other))
        return;
    globals->wave++;
    float middle = random_between(&globals->seed, 100, FIELD_WIDTH - 100);
    for (int i = 0; i < wave->aliens; i++) {
        int row = i / COLUMNS;
        int from_middle = (i % COLUMNS + 1) / 2 * (i % COLUMNS % 2 ? 1 : -1);
        float across = (float)from_middle;
        ArcadeVec2 pos = {middle + across * 24, globals->camera - 8 - (float)row * 20 - fabsf(across) * 6};
        spawn_alien(self->world, pos, row % 2 == 1);
    }
    hasa_destroy(self->world, self->entity);
}
