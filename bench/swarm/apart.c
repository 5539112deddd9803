/* The swarm with its generated file compiled by itself, so that no method or hook inlines. */
#include "apart.gen.h"

#define game(name) apart_##name
#define Game(Name) Apart##Name
#define GAME(NAME) APART_##NAME
#include "swarm/by_hasa.h"

ENTRIES
{
    static Contender contender;
    contender = swarm_contender("hasa_apart");
    enter_contender(&contender, "frame tick spawn_warm destroy state slot_call");
}
