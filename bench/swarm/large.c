/* The swarm with nine parts to a type. */
#include "large.gen.c" /* NOLINT(bugprone-suspicious-include): lets the methods inline */

#define game(name) large_##name
#define Game(Name) Large##Name
#define GAME(NAME) LARGE_##NAME
#include "swarm/by_hasa.h"

ENTRIES
{
    static Contender contender;
    contender = swarm_contender("hasa_large");
    enter_contender(&contender, "frame tick spawn_warm destroy state lookup slot_swap");
}
