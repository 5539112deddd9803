/* The schema's methods and hooks. Each records what it was given, makes its calls, and looks at its pointers again. */
#include "driver.h"

static void record_newly_stale(Driver *driver)
{
    for (size_t i = 0; i < driver->living_count; i++) {
        Known *known = &driver->known[driver->living[i]];
        if (!known->stale && !hasa_alive(driver->world, known->handle)) {
            known->stale = true;
            record(driver, FACT_STALE, driver->living[i], 0, 0);
        }
    }
}

static void record_arguments(Driver *driver, Id id, Trait owner, const void *part, const ToySelf *self)
{
    record_common(driver, id, self->common, self->props);
    record_part(driver, id, self->part, owner, part);
    record_link(driver, id, self->part, owner, part);
}

/* `part` points to an `owner`. */
static bool respond(Site site, Trait owner, const void *part, const ToySelf *self)
{
    Driver *driver = toy_globals(self->world)->driver;
    HasaReason reason = hasa_hook_reason(self->world);
    if (hasa_is_restoring(self->world) !=
        (reason != HASA_REASON_PLAY && reason != HASA_REASON_MORPH && reason != HASA_REASON_CLEAR))
        disagree("hasa_is_restoring does not go with the reason", 0);
    notice_replacement(driver);
    announce_litter(driver, self->entity);
    Id id = meet(driver, self->entity);
    if (driver->phase == CLOSING && !driver->callbacks)
        record_newly_stale(driver);
    record(driver, (FactKind)site, id, self->part, owner);
    if (site <= ON_RESTORE)
        record(driver, FACT_REASON, id, 0, reason);
    if (owner == PLAIN || owner == SACK)
        record(driver, FACT_GRADE, id, self->part,
               owner == PLAIN ? toy_plain_props(self)->grade : toy_sack_props(self)->grade);
    record_arguments(driver, id, owner, part, self);
    size_t start = driver->trace.count;
    driver->callbacks++;
    bool accepted = run_body(driver, site, id);
    driver->callbacks--;
    if (driver->trace.count > start + 1)
        record_arguments(driver, id, owner, part, self);
    return accepted;
}

#define HOOK(snake, Type, owner, hook, site)                              \
    void toy_##snake##_on_##hook(Toy##Type *(snake), const ToySelf *self) \
    {                                                                     \
        respond(site, owner, snake, self);                                \
    }

#define ALL_HOOKS(snake, Type, owner)                                     \
    bool toy_##snake##_on_create(Toy##Type *(snake), const ToySelf *self) \
    {                                                                     \
        return respond(ON_CREATE, owner, snake, self);                    \
    }                                                                     \
    HOOK(snake, Type, owner, activate, ON_ACTIVATE)                       \
    HOOK(snake, Type, owner, deactivate, ON_DEACTIVATE)                   \
    HOOK(snake, Type, owner, destroy, ON_DESTROY)

#define AGE(snake, Type)                                                           \
    void toy_##snake##_on_age(Toy##Type *(snake), const ToySelf *self, int amount) \
    {                                                                              \
        toy_##snake##_on_tick(snake, self, amount);                                \
    }

#define TICK(snake, Type, owner, field)                                             \
    void toy_##snake##_on_tick(Toy##Type *(snake), const ToySelf *self, int amount) \
    {                                                                               \
        (snake)->field += amount;                                                   \
        respond(ON_TICK, owner, snake, self);                                       \
    }                                                                               \
    AGE(snake, Type)

#define ASK(snake, Type, owner)                                         \
    int toy_##snake##_on_ask(Toy##Type *(snake), const ToySelf *self)   \
    {                                                                   \
        int answer = (snake)->value;                                    \
        respond(ON_ASK, owner, snake, self);                            \
        return answer;                                                  \
    }                                                                   \
    int toy_##snake##_on_total(Toy##Type *(snake), const ToySelf *self) \
    {                                                                   \
        return toy_##snake##_on_ask(snake, self);                       \
    }

ALL_HOOKS(base, Base, BASE)
ALL_HOOKS(derived, Derived, DERIVED)
ALL_HOOKS(linker, Linker, LINKER)
ALL_HOOKS(bell, Bell, BELL)
ALL_HOOKS(sack, Sack, SACK)
HOOK(sack, Sack, SACK, restore, ON_RESTORE)
HOOK(needy, Needy, NEEDY, activate, ON_ACTIVATE)
HOOK(needy, Needy, NEEDY, deactivate, ON_DEACTIVATE)
HOOK(needy, Needy, NEEDY, destroy, ON_DESTROY)
TICK(base, Base, BASE, value)
TICK(derived, Derived, DERIVED, base.value)
TICK(linker, Linker, LINKER, value)
TICK(needy, Needy, NEEDY, value)
TICK(plain, Plain, PLAIN, value)
TICK(sack, Sack, SACK, value)
ASK(base, Base, BASE)
ASK(needy, Needy, NEEDY)

void toy_bell_on_tick(ToyBell *bell, const ToySelf *self, int amount)
{
    (void)amount;
    respond(ON_TICK, BELL, bell, self);
}

AGE(bell, Bell)
