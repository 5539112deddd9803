/* A scripted player: it goes for potions at any cost, and otherwise dodges and hunts the nearest enemy. */
#include "game.h"

/* NULL if no potion is coming the player's way. */
static const ArcadeVec2 *potion_ahead(HasaWorld *world, ArcadeVec2 player)
{
    for (ArcadePotionIter it = arcade_potion_iter(world); arcade_potion_next(&it);) {
        if (it.common->pos.y > player.y - 70 && it.common->pos.y < player.y + 12)
            return &it.common->pos;
    }
    return NULL;
}

static float nearest_enemy_x(HasaWorld *world, ArcadeVec2 player)
{
    float x = FIELD_WIDTH / 2.0F;
    float nearest = INFINITY;
    for (ArcadeTargetsIter it = arcade_targets_iter(world); arcade_targets_next(&it);) {
        float ahead = player.y - it.common->pos.y;
        float distance = ahead + fabsf(it.common->pos.x - player.x);
        if (it.props->team == ARCADE_TEAM_ALIEN && ahead > 0 && ahead < 200 && distance < nearest) {
            nearest = distance;
            x = it.common->pos.x;
        }
    }
    return x;
}

/* How bad the next half second would be for a player who moves at `speed`. */
static float danger(HasaWorld *world, ArcadeVec2 player, float speed)
{
    float sum = 0;
    for (ArcadeHazardsIter it = arcade_hazards_iter(world); arcade_hazards_next(&it);) {
        float pace = it.mover_props->speed + it.mover->haste;
        for (int step = 1; step <= 8 && it.props->team == ARCADE_TEAM_ALIEN; step++) {
            float time = (float)step * 0.06F;
            float x = it.common->pos.x + it.mover->direction.x * pace * time;
            float y = it.common->pos.y + it.mover->direction.y * pace * time;
            if (fabsf(x - clamp(player.x + speed * time, 12, FIELD_WIDTH - 12)) < 17 && fabsf(y - player.y + 7) < 22)
                sum += 1 / time;
        }
    }
    return sum;
}

ArcadeButtons script_buttons(HasaWorld *world, Seat seat)
{
    HasaEntity player = player_at(world, seat);
    if (!hasa_alive(world, player))
        return 0;
    ArcadeVec2 pos = arcade_common(world, player)->pos;
    float speed = arcade_mover_props_at(world, player, ARCADE_PART_MOVER)->speed;
    const ArcadeVec2 *potion = potion_ahead(world, pos);
    float caution = potion || arcade_living_props_at(world, player, ARCADE_PART_LIVING)->armoured ? 0 : 100;
    float x = potion ? potion->x : nearest_enemy_x(world, pos);

    static const ArcadeButtons moves[] = {ARCADE_BUTTONS_LEFT, 0, ARCADE_BUTTONS_RIGHT};
    ArcadeButtons best = 0;
    float least = INFINITY;
    for (int way = -1; way <= 1; way++) {
        float cost = fabsf(pos.x + (float)way * 4 - x) + caution * danger(world, pos, (float)way * speed);
        if (cost < least) {
            least = cost;
            best = moves[way + 1];
        }
    }
    return best | ARCADE_BUTTONS_FIRE;
}

void script_record(HasaWorld *world, ArcadeButtons *recording, size_t count)
{
    for (size_t frame = 0; frame < count; frame++) {
        recording[frame] = script_buttons(world, SEAT_HOST);
        arcade_globals(world)->buttons[SEAT_HOST] = recording[frame];
        game_step(world);
        hasa_events_clear(world);
    }
}
