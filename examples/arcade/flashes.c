/* Muzzle flashes and floating scores. They come from events, so a rollback does not repeat them. */
#include "app.h"

enum { SHOT_FRAMES = 4, SCORE_FRAMES = 40 };

static void show(Flashes *flashes, Flash flash)
{
    flashes->ring[flashes->shown++ % MOST_FLASHES] = flash;
}

static void take_back(Flashes *flashes, ArcadeVec2 at)
{
    flashes->taken_back++;
    for (Flash *flash = flashes->ring; flash < flashes->ring + MOST_FLASHES; flash++) {
        if (flash->at.x == at.x && flash->at.y == at.y)
            flash->frames_left = 0;
    }
}

void flashes_update(Flashes *flashes, HasaWorld *world)
{
    for (Flash *flash = flashes->ring; flash < flashes->ring + MOST_FLASHES; flash++)
        flash->frames_left -= flash->frames_left > 0;

    for (ArcadeShotIter it = arcade_shot_cancelled_iter(world); arcade_shot_next(&it);)
        take_back(flashes, it.shot->at);
    for (ArcadeExplosionIter it = arcade_explosion_cancelled_iter(world); arcade_explosion_next(&it);)
        take_back(flashes, it.explosion->at);
    for (ArcadeShotIter it = arcade_shot_iter(world); arcade_shot_next(&it);)
        show(flashes, (Flash){it.shot->at, 0, SHOT_FRAMES});
    for (ArcadeExplosionIter it = arcade_explosion_iter(world); arcade_explosion_next(&it);)
        show(flashes, (Flash){it.explosion->at, it.explosion->points, SCORE_FRAMES});
    hasa_events_clear(world);
}

void flashes_draw(const Flashes *flashes, Canvas *canvas, float camera)
{
    for (const Flash *flash = flashes->ring; flash < flashes->ring + MOST_FLASHES; flash++) {
        Point at = {flash->at.x * ZOOM, (flash->at.y - camera) * ZOOM};
        float left = (float)flash->frames_left;
        if (flash->frames_left > 0 && flash->points == 0)
            canvas_disc(canvas, at, 3 + fminf(left, SHOT_FRAMES) * 2, faded(rgb(0xfff2b0), 0.6F));
        else if (flash->frames_left > 0)
            canvas_text(canvas, at.x, at.y - 60 + left,
                        (Pen){2, faded(rgb(0xffd84d), left / SCORE_FRAMES), ALIGN_CENTER}, "+%d", flash->points);
    }
}
