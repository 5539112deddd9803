/* The swarm in a game that is compiled without optimisation. The library stays optimised. */
/* build: flags -O0 */
#include "debug.gen.c" /* NOLINT(bugprone-suspicious-include): lets the methods inline */

#define game(name) debug_##name
#define Game(Name) Debug##Name
#define GAME(NAME) DEBUG_##NAME
#include "swarm/by_hasa.h"

ENTRIES
{
    static Contender contender;
    contender = swarm_contender("hasa_debug");
    enter_contender(&contender, "frame tick");
}
