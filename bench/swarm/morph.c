/* The swarm whose types have different brains. */
#include "morph.gen.c" /* NOLINT(bugprone-suspicious-include): lets the methods inline */

#define game(name) morph_##name
#define Game(Name) Morph##Name
#define GAME(NAME) MORPH_##NAME
#include "swarm/by_hasa.h"

ENTRIES
{
    static Contender contender;
    contender = swarm_contender("hasa");
    enter_contender(&contender, "morph_real");
}
