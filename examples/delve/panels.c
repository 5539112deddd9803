/* What lies around and over the room: the hero's figures, the log, the spells, the bag and banners. */
#include "app.h"

#include <string.h>

enum { MIDDLE = CANVAS_WIDTH / 2, RIGHT_HALF = 470 };

static const Color panel = {16, 13, 26, 255};
static const Color pale = {216, 212, 232, 255};
static const Color gold = {255, 210, 63, 255};

static void draw_gauge(Canvas *canvas, float x, const char *name, int value, int most, Color color)
{
    canvas_rect(canvas, x, 9, 160, 22, shaded(color, 0.25F));
    canvas_rect(canvas, x, 9, 160 * clamp((float)value / (float)most, 0, 1), 22, shaded(color, 0.8F));
    canvas_text(canvas, x + 80, 13, (Pen){2, rgb(0xffffff), ALIGN_CENTER}, "%s %d/%d", name, value, most);
}

static void draw_stack(Canvas *canvas, const HasaWorld *world, int position, DelveStack stack, Color frame)
{
    const DelveItem *item = delve_item(world, stack.item);
    Point at = {(float)(RIGHT_HALF + 21 + position * 46), BOTTOM + 54};
    canvas_rect(canvas, at.x - 21, at.y - 21, 42, 42, frame);
    canvas_rect(canvas, at.x - 19, at.y - 19, 38, 38, rgb(0x241e38));
    sprite_draw(canvas, item->sprite, at, 36, rgb(item->color), 1);
    if (stack.count > 1)
        canvas_text(canvas, at.x + 19, at.y + 5, (Pen){2, rgb(0xffffff), ALIGN_RIGHT}, "%d", stack.count);
}

static void draw_hero(Canvas *canvas, HasaWorld *world, HasaEntity hero)
{
    const DelveWillProps *will = delve_will_props_at(world, hero, DELVE_PART_WILL);
    canvas_text(canvas, 14, 10, (Pen){3, gold, ALIGN_LEFT}, "%s", name_of(world, hero));
    draw_gauge(canvas, 205, "hp", hp_of(world, hero), most_hp_of(world, hero), rgb(0xff4d6d));
    draw_gauge(canvas, 377, "mana", mana_of(world, hero), will->mana, rgb(0x4d8dff));
    canvas_text(canvas, 555, 13, (Pen){2, pale, ALIGN_LEFT}, "armour %d", delve_armoured_armour(world, hero));

    float x = RIGHT_HALF;
    for (size_t i = 0; i < will->spells.count; i++) {
        const DelveSpell *spell = delve_spell(world, will->spells.items[i]);
        Color color = shaded(rgb(spell->color), mana_of(world, hero) >= spell->mana ? 1 : 0.4F);
        canvas_text(canvas, x, BOTTOM + 10, (Pen){2, color, ALIGN_LEFT}, "%zu %s", i + 1, spell->name);
        x += (float)(strlen(spell->name) + 4) * 12;
    }
    const DelveGear *gear = delve_gear_get(world, hero);
    const DelveBag *bag = delve_bag_get(world, hero);
    for (size_t i = 0; i < gear->worn.count; i++)
        draw_stack(canvas, world, (int)i, (DelveStack){gear->worn.items[i].value, 1}, shaded(gold, 0.7F));
    for (size_t i = 0; i < bag->stacks.count; i++)
        draw_stack(canvas, world, (int)(gear->worn.count + i), bag->stacks.items[i], rgb(0x4a4266));
}

static void draw_log(Canvas *canvas, const Feedback *feedback)
{
    for (int age = 0; age < LOG_LINES && age < feedback->line_count; age++) {
        const LogLine *line = &feedback->log[(feedback->line_count - 1 - age) % LOG_LINES];
        canvas_text(canvas, 14, (float)(CANVAS_HEIGHT - 24 - age * 23),
                    (Pen){2, shaded(line->color, 1 - (float)age * 0.17F), ALIGN_LEFT}, "%s", line->text);
    }
}

static void draw_banner(Canvas *canvas, const char *title, const char *line, const char *hint)
{
    canvas_rect(canvas, MIDDLE - 300, 210, 600, 220, faded(panel, 0.92F));
    canvas_text(canvas, MIDDLE, 235, (Pen){9, gold, ALIGN_CENTER}, "%s", title);
    canvas_text(canvas, MIDDLE, 330, (Pen){4, rgb(0xffffff), ALIGN_CENTER}, "%s", line);
    canvas_text(canvas, MIDDLE, 392, (Pen){2, pale, ALIGN_CENTER}, "%s", hint);
}

void panels_draw(const App *app, Canvas *canvas)
{
    HasaWorld *world = app->world;
    const DelveGlobals *globals = delve_globals(world);
    canvas_rect(canvas, 0, 0, CANVAS_WIDTH, TOP, panel);
    canvas_rect(canvas, 0, BOTTOM, CANVAS_WIDTH, CANVAS_HEIGHT - BOTTOM, panel);
    canvas_text(canvas, CANVAS_WIDTH - 14, 13, (Pen){2, pale, ALIGN_RIGHT}, "%s",
                delve_room(world, globals->room)->title);
    canvas_text(canvas, RIGHT_HALF, CANVAS_HEIGHT - 21, (Pen){2, rgb(0x7d759c), ALIGN_LEFT},
                "q drink  u undo  s save  l load");
    draw_log(canvas, &app->feedback);
    if (!hasa_alive(world, globals->hero)) {
        draw_banner(canvas, "slain", "", "u undoes a turn  enter starts again");
        return;
    }
    draw_hero(canvas, world, globals->hero);
    if (app->is_naming)
        draw_banner(canvas, "delve", name_of(world, globals->hero)[0] ? name_of(world, globals->hero) : "_",
                    "type your name, then press enter");
    else if (globals->won)
        draw_banner(canvas, "victory", "the lich is slain", "enter starts again");
}
