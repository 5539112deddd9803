#include "options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void options_print_usage(FILE *out, const char *game)
{
    fprintf(out,
            "usage: %s [OPTION...]\n\n"
            "  --headless             open no window, and let a script play\n"
            "  --frames N             stop after N frames, of which 60 make a second\n"
            "  --seed S               start the random numbers from S (default: 1)\n"
            "  --screenshot FILE.png  save the last frame\n"
            "  --watch                take new values from schemas/%s.yaml whenever it is saved\n",
            game, game);
}

static bool read_number(const char *game, const char *option, const char *text, uint32_t least, uint32_t *number)
{
    unsigned long long value = strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || value < least || value > UINT32_MAX) {
        fprintf(stderr, "%s: %s takes a whole number from %" PRIu32 " to %" PRIu32 ", not '%s'\n", game, option, least,
                UINT32_MAX, text);
        return false;
    }
    *number = (uint32_t)value;
    return true;
}

/* `value` is NULL at the end of the command line. */
static bool read_pair(Options *options, const char *game, const char *option, const char *value)
{
    bool frames = strcmp(option, "--frames") == 0;
    bool seed = strcmp(option, "--seed") == 0;
    if (!frames && !seed && strcmp(option, "--screenshot") != 0) {
        fprintf(stderr, "%s: there is no option '%s'\n", game, option);
        return false;
    }
    if (!value) {
        fprintf(stderr, "%s: %s needs a value\n", game, option);
        return false;
    }
    if (frames)
        return read_number(game, option, value, 1, &options->frames);
    if (seed)
        return read_number(game, option, value, 0, &options->seed);
    options->screenshot = value;
    return true;
}

bool options_read(Options *options, const char *game, int count, char **arguments)
{
    *options = (Options){.seed = 1};
    for (int i = 1; i < count; i++) {
        const char *option = arguments[i];
        if (strcmp(option, "--help") == 0 || strcmp(option, "-h") == 0)
            options->help = true;
        else if (strcmp(option, "--headless") == 0)
            options->headless = true;
        else if (strcmp(option, "--watch") == 0)
            options->watch = true;
        else if (!read_pair(options, game, option, arguments[++i]))
            return false;
    }
    return true;
}
