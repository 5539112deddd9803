/* The keys, and what lies around the turns: the hero's name, saves and undoing. */
#include "app.h"
#include "hasa_yaml.h"

#include <stdio.h>
#include <stdlib.h>

enum { FRAMES_PER_TURN = 9 }; /* while a key is held */

static const int arrows[4] = {KEY_RIGHT, KEY_DOWN, KEY_LEFT, KEY_UP};

static bool restart(App *app)
{
    app->is_naming = true;
    app->history.count = 0;
    return game_start(app->world, app->level, app->seed);
}

static void close_app(App *app)
{
    history_free(&app->history);
    hasa_world_free(app->world);
    dungeon_close(&app->dungeon);
    free(app);
}

static App *open_app(const char *level, uint32_t seed)
{
    App *app = calloc(1, sizeof *app);
    if (!app) {
        perror("delve");
        return NULL;
    }
    *app = (App){.world = delve_world_new(NULL), .level = level, .save_path = "delve.save.yaml", .seed = seed};
    if (app->world && dungeon_open(&app->dungeon, app->world, level) && restart(app))
        return app;
    close_app(app);
    return NULL;
}

static void type_name(App *app, const Input *input)
{
    DelveWill *will = delve_will_get(app->world, delve_globals(app->world)->hero);
    HasaText *name = will ? &will->name : NULL;
    for (int letter = 'a'; name && letter <= 'z'; letter++) {
        if (input->keys[letter].pressed && name->length < LONGEST_NAME)
            hasa_text_format(app->world, name, "%s%c", name->chars, name->length ? letter : letter - 'a' + 'A');
    }
    if (name && name->length > 0 && input->keys[KEY_BACKSPACE].pressed)
        hasa_text_format(app->world, name, "%.*s", (int)name->length - 1, name->chars);
    app->is_naming = name && !(name->length > 0 && input->keys[KEY_ENTER].pressed);
}

/* False if no key asks for a turn. */
static bool command_of(const App *app, const Input *input, DelveCommand *command)
{
    const DelveWillProps *will = delve_will_props_at(app->world, delve_globals(app->world)->hero, DELVE_PART_WILL);
    bool repeats = app->frame - app->last_turn_frame >= FRAMES_PER_TURN;
    *command = (DelveCommand){.kind = DELVE_COMMAND_WAIT};
    if (!will)
        return false;
    for (int way = 0; way < 4; way++) {
        if (input->keys[arrows[way]].pressed || (repeats && input->keys[arrows[way]].held))
            *command = (DelveCommand){.kind = DELVE_COMMAND_STEP, .as.step = directions[way]};
    }
    for (size_t i = 0; i < will->spells.count && i < 9; i++) {
        if (input->keys['1' + i].pressed)
            *command = (DelveCommand){.kind = DELVE_COMMAND_CAST, .as.cast = will->spells.items[i]};
    }
    if (input->keys['q'].pressed)
        *command = (DelveCommand){.kind = DELVE_COMMAND_DRINK, .as.drink = DELVE_ITEM_POTION};
    return command->kind != DELVE_COMMAND_WAIT || input->keys[' '].pressed;
}

static void announce(App *app, bool worked, const char *success, const char *failure)
{
    feedback_log(&app->feedback, worked ? 0x7df3ff : 0xff6b6b, worked ? success : failure, "", "");
}

static void play(App *app, const Input *input)
{
    const DelveGlobals *globals = delve_globals(app->world);
    DelveCommand command;
    if (input->keys['s'].pressed) {
        announce(app, hasa_save(app->world, app->save_path) == HASA_OK, "saved", "the game cannot be saved");
    } else if (input->keys['l'].pressed) {
        history_remember(&app->history, app->world);
        announce(app, hasa_load(app->world, app->save_path) == HASA_OK, "loaded", "no save can be loaded");
    } else if (input->keys['u'].pressed) {
        announce(app, history_rewind(&app->history, app->world), "undone", "there is nothing to undo");
    } else if (input->keys[KEY_ENTER].pressed && (globals->won || !hasa_alive(app->world, globals->hero))) {
        restart(app);
    } else if (command_of(app, input, &command)) {
        history_remember(&app->history, app->world);
        game_turn(app->world, command);
        app->last_turn_frame = app->frame;
    }
}

static void step(App *app, const Input *input)
{
    if (app->is_naming)
        type_name(app, input);
    else
        play(app, input);
    feedback_update(&app->feedback, app->world);
    app->frame++;
}

static int key_for(const HasaWorld *world, DelveCommand command)
{
    const DelveWillProps *will = delve_will_props_at(world, delve_globals(world)->hero, DELVE_PART_WILL);
    for (int way = 0; command.kind == DELVE_COMMAND_STEP && way < 4; way++) {
        if (distance(command.as.step, directions[way]) == 0)
            return arrows[way];
    }
    for (size_t i = 0; command.kind == DELVE_COMMAND_CAST && i < will->spells.count; i++) {
        if (will->spells.items[i] == command.as.cast)
            return '1' + (int)i;
    }
    return command.kind == DELVE_COMMAND_DRINK ? 'q' : ' ';
}

static void script(App *app, Input *input)
{
    static const char typed[] = "pipq\ba\r";
    if (app->is_naming)
        input->keys[(int)typed[app->frame % (sizeof typed - 1)]].pressed = true;
    else if (app->frame - app->last_turn_frame >= FRAMES_PER_TURN)
        input->keys[key_for(app->world, script_command(app->world))].pressed = true;
}

static uint64_t report(App *app)
{
    HasaWorld *world = app->world;
    const DelveGlobals *globals = delve_globals(world);
    const DelveTally *tally = &globals->tally;
    if (hasa_alive(world, globals->hero))
        printf("%s %s in %s.\n", name_of(world, globals->hero), globals->won ? "has slain the lich" : "is",
               delve_room_name(world, globals->room));
    printf("%6d turns\n%6d monsters slain\n%6d spells cast\n", globals->turn, tally->kills, tally->spells);
    printf("%6d afflictions\n%6d hunters dropped a dead target\n", tally->afflictions, tally->targets_lost);
    printf("%6d doors passed\n%6d returns to a room that was left\n", tally->doors, tally->returns);
    printf("%6d steps in the longest path\n", tally->longest_path);
    printf("%6d hit points\n%6d armour\n", hp_of(world, globals->hero), delve_armoured_armour(world, globals->hero));
    printf("%6d gold\n", bag_count(world, globals->hero, DELVE_ITEM_GOLD));
    return hasa_world_hash(world);
}

static HasaWorld *world_of(App *app)
{
    return app->world;
}

static bool is_typing(const App *app)
{
    return app->is_naming;
}

const AppDef delve_app = {
    .name = "delve",
    .controls = "The arrows move and attack, 1 to 4 cast, Q drinks and Space waits. U undoes a turn, S saves to\n"
                "delve.save.yaml and L loads it.",
    .headless_frames = 25 * 60,
    .open = open_app,
    .close = close_app,
    .world = world_of,
    .script = script,
    .step = step,
    .draw = app_draw,
    .report = report,
    .is_typing = is_typing,
};
