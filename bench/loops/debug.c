/* A query's loop in a game that is compiled without optimisation. The library stays optimised. */
/* build: flags -O0 */
#include "slow_motion.gen.c" /* NOLINT(bugprone-suspicious-include): so that it is not optimised either */

#define game(name) slow_motion_##name
#define Game(Name) SlowMotion##Name
#define GAME(NAME) SLOW_MOTION_##NAME
#include "loops/by_hasa.h"

ENTRIES
{
    static const Loop loop = {query2, false};
    Entry *entry = enter("query2", "hasa_debug", play_loop);
    entry->detail = &loop;
    entry->small_only = true;
}
