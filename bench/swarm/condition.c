/* The swarm with a condition. */
#include "condition.gen.c" /* NOLINT(bugprone-suspicious-include): lets the methods inline */

#define game(name) condition_##name
#define Game(Name) Condition##Name
#define GAME(NAME) CONDITION_##NAME
#include "swarm/by_hasa.h"

ENTRIES
{
    static Contender contender;
    contender = swarm_contender("hasa_condition");
    enter_contender(&contender, "frame tick spawn_warm destroy state lookup slot_swap");
}
