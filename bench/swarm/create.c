/* The swarm with a `create` hook. */
#include "create.gen.c" /* NOLINT(bugprone-suspicious-include): lets the methods inline */

#define game(name) create_##name
#define Game(Name) Create##Name
#define GAME(NAME) CREATE_##NAME
#include "swarm/by_hasa.h"

bool create_registered_on_create(CreateRegistered *registered, const CreateSelf *self)
{
    (void)registered;
    return !hasa_is_null(self->entity);
}

ENTRIES
{
    static Contender contender;
    contender = swarm_contender("hasa_create");
    enter_contender(&contender, "spawn_warm destroy");
}
