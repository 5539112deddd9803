/* The message log, floating numbers and particles, all of which come from events. */
#include "app.h"

#include <stdio.h>
#include <stdlib.h>

enum { NUMBER_FRAMES = 28 };

Point on_canvas(DelvePlace place)
{
    return (Point){(float)(place.x * SIDE) + SIDE / 2.0F, (float)(place.y * SIDE) + SIDE / 2.0F + TOP};
}

void feedback_log(Feedback *feedback, uint32_t color, const char *first, const char *second, const char *third)
{
    LogLine *line = &feedback->log[feedback->line_count++ % LOG_LINES];
    snprintf(line->text, sizeof line->text, "%s %s %s", first, second, third);
    line->color = rgb(color);
}

static void add(Feedback *feedback, Spark spark)
{
    feedback->sparks[feedback->spark_count++ % MOST_SPARKS] = spark;
}

static void burst(Feedback *feedback, Point at, uint32_t color, int count, float speed)
{
    for (int i = 0; i < count; i++) {
        float angle = random_between(&feedback->seed, 0, FULL_TURN);
        float pace = random_between(&feedback->seed, 0.2F, 1) * speed;
        int frames = (int)random_between(&feedback->seed, 12, 30);
        add(feedback, (Spark){at, {pace * cosf(angle), pace * sinf(angle)}, rgb(color), 0, frames});
    }
}

static void slide_from(HasaWorld *world, HasaEntity who, DelvePlace from, float share)
{
    DelveCommon *common = delve_common(world, who);
    if (common)
        common->slide = (DelveSlide){(float)(from.x - common->pos.x) * share, (float)(from.y - common->pos.y) * share};
}

/* A blow is a lunge. Anything else leaves a trail. */
static void show_attack(Feedback *feedback, HasaWorld *world, const DelveAttack *attack)
{
    int length = distance(attack->from, attack->to);
    if (length == 1 && attack->color == 0xffffff) {
        slide_from(world, attack->who, attack->to, 0.5F);
        return;
    }
    Point from = on_canvas(attack->from);
    Point to = on_canvas(attack->to);
    for (int i = 1; i < 8 * length; i++) {
        float share = (float)i / (float)(8 * length);
        burst(feedback, (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share}, attack->color, 1,
              0.5F);
    }
    burst(feedback, to, attack->color, 14, 5);
}

static void show_harm(Feedback *feedback, const DelveHarm *harm)
{
    uint32_t color = harm->is_hero ? 0xff6b6b : 0xffe9a8;
    color = harm->amount < 0 ? 0x7be04a : color;
    Point at = on_canvas(harm->at);
    at = (Point){at.x + (float)(feedback->number_count % 3 - 1) * 16, at.y - SIDE * 0.7F};
    add(feedback, (Spark){at, {0, -4}, rgb(color), -harm->amount, NUMBER_FRAMES});
    feedback->number_count++;
    char amount[16];
    snprintf(amount, sizeof amount, "%d", abs(harm->amount));
    feedback_log(feedback, color, harm->name, harm->amount < 0 ? "heals" : "takes", amount);
}

static void move_things(Feedback *feedback, HasaWorld *world)
{
    for (Spark *spark = feedback->sparks; spark < feedback->sparks + MOST_SPARKS; spark++) {
        if (spark->frames_left == 0)
            continue;
        spark->frames_left--;
        spark->at = (Point){spark->at.x + spark->velocity.x, spark->at.y + spark->velocity.y};
        spark->velocity = (Point){spark->velocity.x * 0.93F, spark->velocity.y * 0.93F};
    }
    for (DelveIter it = delve_iter(world); delve_next(&it);)
        it.common->slide = (DelveSlide){it.common->slide.x * 0.7F, it.common->slide.y * 0.7F};
}

void feedback_update(Feedback *feedback, HasaWorld *world)
{
    move_things(feedback, world);
    for (DelveNewsIter it = delve_news_iter(world); delve_news_next(&it);)
        feedback_log(feedback, 0xd8d4e8, it.news->who, it.news->verb, it.news->what);
    for (DelveStepIter it = delve_step_iter(world); delve_step_next(&it);) {
        const DelveCommon *now = delve_common(world, it.step->who);
        if (now && distance(now->pos, it.step->from) == 1)
            slide_from(world, it.step->who, it.step->from, 1);
    }
    for (DelveAttackIter it = delve_attack_iter(world); delve_attack_next(&it);)
        show_attack(feedback, world, it.attack);
    for (DelveHarmIter it = delve_harm_iter(world); delve_harm_next(&it);)
        show_harm(feedback, it.harm);
    for (DelveDeathIter it = delve_death_iter(world); delve_death_next(&it);) {
        burst(feedback, on_canvas(it.death->at), it.death->color, 24, 3);
        feedback_log(feedback, 0xffa63b, it.death->name, "dies", "");
    }
    hasa_events_clear(world);
}

void feedback_draw(const Feedback *feedback, Canvas *canvas)
{
    for (const Spark *spark = feedback->sparks; spark < feedback->sparks + MOST_SPARKS; spark++) {
        Color color = faded(spark->color, fminf((float)spark->frames_left / 12, 1));
        if (spark->frames_left > 0 && spark->number)
            canvas_text(canvas, spark->at.x, spark->at.y, (Pen){3, color, ALIGN_CENTER}, "%+d", spark->number);
        else if (spark->frames_left > 0)
            canvas_rect(canvas, spark->at.x - 3, spark->at.y - 3, 6, 6, color);
    }
}
