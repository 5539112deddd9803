#include "options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void options_print_usage(FILE *out, const char *game, bool has_network)
{
    fprintf(out,
            "usage: %s [OPTION...]\n\n"
            "  --headless             open no window, and let a script play\n"
            "  --frames N             stop after N frames, of which 60 make a second\n"
            "  --seed S               start the random numbers from S (default: 1)\n"
            "  --screenshot FILE.png  save the last frame\n"
            "  --watch                take new values from schemas/%s.yaml whenever it is saved\n"
            "  --inspect              serve a page that shows and edits the running world\n",
            game, game);
    if (has_network)
        fputs("  --host [ADDRESS:]PORT  let a second player join; without an address, only from this computer\n"
              "  --join ADDRESS:PORT    be that player\n"
              "  --delay N              hold each frame's packet back for N frames\n"
              "  --loss PERCENT         drop this share of those packets\n",
              out);
}

/* An option that takes a value: a text, or else a number. */
typedef struct Pair {
    const char *name;
    bool is_offered;
    const char **text;
    uint32_t *number;
    uint32_t least, most;
} Pair;

static bool read_number(const char *game, const Pair *pair, const char *text)
{
    unsigned long long value = strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || value < pair->least || value > pair->most) {
        fprintf(stderr, "%s: %s takes a whole number from %" PRIu32 " to %" PRIu32 ", not '%s'\n", game, pair->name,
                pair->least, pair->most, text);
        return false;
    }
    *pair->number = (uint32_t)value;
    return true;
}

/* `value` is NULL at the end of the command line. */
static bool read_pair(Options *options, const char *game, bool has_network, const char *option, const char *value)
{
    const Pair pairs[] = {
        {"--frames", true, .number = &options->frames, .least = 1, .most = UINT32_MAX},
        {"--seed", true, .number = &options->seed, .most = UINT32_MAX},
        {"--screenshot", true, .text = &options->screenshot},
        {"--host", has_network, .text = &options->network.host},
        {"--join", has_network, .text = &options->network.join},
        {"--delay", has_network, .number = &options->network.delay, .most = 60},
        {"--loss", has_network, .number = &options->network.loss, .most = 90},
    };
    for (const Pair *pair = pairs; pair < pairs + sizeof pairs / sizeof *pairs; pair++) {
        if (!pair->is_offered || strcmp(option, pair->name) != 0)
            continue;
        if (!value) {
            fprintf(stderr, "%s: %s needs a value\n", game, option);
            return false;
        }
        if (pair->text)
            *pair->text = value;
        return pair->text || read_number(game, pair, value);
    }
    fprintf(stderr, "%s: there is no option '%s'\n", game, option);
    return false;
}

bool options_read(Options *options, const char *game, bool has_network, int count, char **arguments)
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
        else if (strcmp(option, "--inspect") == 0)
            options->inspect = true;
        else if (!read_pair(options, game, has_network, option, arguments[++i]))
            return false;
    }
    if (!!options->network.host + !!options->network.join + (options->watch || options->inspect) > 1) {
        fprintf(stderr,
                "%s: --host and --join go neither together, nor with --watch or --inspect, which would change "
                "one player's world alone\n",
                game);
        return false;
    }
    return true;
}
