#include "driver.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NESTING = 5, SPARE_IDS = 200 };

void record(Driver *driver, FactKind kind, Id entity, uint16_t name, int64_t value)
{
    trace_add(&driver->trace, kind, entity, name, value);
    if (kind <= FACT_ERROR || kind == FACT_LISTED || kind == FACT_HASH)
        driver->history = (driver->history * 31 + driver->known[entity].handle.bits + name) * 1000003 + (uint64_t)value;
    if (driver->verbose && (kind <= FACT_VISIT || kind == FACT_ERROR || (kind == FACT_RESULT && value))) {
        fprintf(stderr, "%*s", 4 * driver->nesting + 2, "");
        print_fact(stderr, (Fact){kind, entity, name, value});
    }
}

/* Memory and errors */

static void *allocate(void *user, size_t size, size_t align)
{
    Driver *driver = user;
    (void)align;
    if (driver->starve == 1) {
        driver->starved = true;
        return NULL;
    }
    driver->starve -= driver->starve > 0;
    driver->bytes += size;
    return malloc(size);
}

static void release(void *user, void *memory, size_t size)
{
    ((Driver *)user)->bytes -= size;
    free(memory);
}

static void on_error(void *user, HasaResult result, const char *message)
{
    Driver *driver = user;
    record(driver, FACT_ERROR, 0, 0, result);
    if (result == HASA_NO_MEMORY && !driver->starved)
        disagree("a call failed for memory that was not refused", 0);
    if (result == HASA_NO_MEMORY)
        driver->repeatable = false;
    if (driver->verbose)
        fprintf(stderr, "%*s%s\n", 4 * driver->nesting + 4, "", message);
    if (!message[0])
        disagree("an error has no message", 0);
}

/* Handles */

static Id *hash_slot(const Driver *driver, HasaEntity handle)
{
    size_t at = (size_t)(handle.bits * UINT64_C(0x9e3779b97f4a7c15) >> 40);
    for (;; at++) {
        Id *slot = &driver->by_handle[at & driver->hash_mask];
        if (!*slot || hasa_same(driver->known[*slot].handle, handle))
            return slot;
    }
}

Id meet(Driver *driver, HasaEntity handle)
{
    if (hasa_is_null(handle) || *hash_slot(driver, handle))
        return hasa_is_null(handle) ? 0 : *hash_slot(driver, handle);
    HasaEntity parent = hasa_parent(driver->world, handle);
    Origin origin = {meet(driver, parent), 0};
    for (int name = 1; name <= CHILD_COUNT; name++)
        if (hasa_same(hasa_child(driver->world, parent, (HasaChild)name), handle))
            origin.name = (HasaChild)name;
    if (driver->count == driver->capacity)
        disagree("the driver is full", 0);
    Id id = *hash_slot(driver, handle) = ++driver->count;
    driver->known[id] = (Known){.handle = handle, .label = (Label)driver->step << 32 | ++driver->met_in_step};
    driver->trace.origins[id] = origin;
    driver->living[driver->living_count++] = id;
    return id;
}

void rehash(Driver *driver)
{
    memset(driver->by_handle, 0, (driver->hash_mask + 1) * sizeof(Id));
    for (Id id = 1; id <= driver->count; id++)
        *hash_slot(driver, driver->known[id].handle) = id;
}

/* Labels ascend with Ids. One whose entity was never made stands for the null handle. */
static Id find_label(const Driver *driver, Label label)
{
    Id low = 0, high = driver->count;
    while (low < high) {
        Id middle = low + (high - low + 1) / 2;
        if (driver->known[middle].label <= label)
            low = middle;
        else
            high = middle - 1;
    }
    return driver->known[low].label == label ? low : 0;
}

/* Calls */

static Id most_made(const Driver *driver, const Call *call)
{
    if (call->op == OP_CLONE) {
        HasaEntity original = driver->known[find_label(driver, call->target)].handle;
        return hasa_is_null(original) ? 0 : (Id)hasa_parents_first(driver->world, original, NULL, 0);
    }
    if (call->op == OP_OPEN)
        return family_size(call->name) + family_size(call->detail);
    return call->op > OP_MORPH ? 0 : family_size(call->name) * (call->op == OP_NEW_MANY ? call->count : 1);
}

/* While the world is compacted, closed or restored, entities without hooks move, go or come unseen. So the calls that
 * would show them are left out. */
static bool is_permitted(const Driver *driver, const Call *call)
{
    switch (call->op) {
    case OP_NEW:
    case OP_NEW_BY_TYPE:
    case OP_NEW_MANY:
    case OP_MORPH:
    case OP_CLONE:
    case OP_OPEN:
        return driver->promised + most_made(driver, call) + SPARE_IDS < driver->capacity &&
               (call->op != OP_OPEN || driver->scene_count < MAX_SCENES);
    case OP_TOTAL:
    case OP_TICK:
    case OP_TICK_AT:
    case OP_ASK:
    case OP_ASK_AT:
        return driver->phase != COMPACTING && (driver->phase != ARRIVING || call->target == call->host);
    case OP_TICK_ALL:
    case OP_AGE_ALL:
    case OP_LOOP:
    case OP_PARENTS_FIRST:
        return driver->phase == ORDINARY;
    case OP_TAKE:
    case OP_RESTORE:
        return driver->callbacks || driver->scopes || !driver->nesting;
    case OP_FREE:
        return driver->callbacks || !driver->nesting;
    default:
        return true;
    }
}

/* A frame that was confirmed is never run again, so no call on events fails. */
static uint32_t frame_for(const Driver *driver, const Call *call)
{
    uint32_t next = driver->frame + (call->op == OP_FRAME), back = (uint32_t)call->value;
    uint32_t frame = next > back ? next - back : 0;
    return call->op == OP_FRAME && frame <= driver->confirmed ? driver->confirmed + 1 : frame;
}

static Id perform(Driver *driver, const Call *call, Id target)
{
    uint32_t scene = call->count && call->count <= driver->scene_count ? driver->scene_count + 1 - call->count : 0;
    Request request = {*call, target, find_label(driver, call->other), scene, frame_for(driver, call)};
    trace_add_request(&driver->trace, &request);
    if (driver->verbose) {
        fprintf(stderr, "%*s", 4 * driver->nesting, "");
        print_request(stderr, &request);
    }
    if (call->op == OP_REFUSE)
        return 0;
    uint32_t starve = driver->starve;
    driver->starve = driver->well_fed ? 0 : call->starve;
    driver->starved = false;
    driver->calls++;
    driver->promised += most_made(driver, call);
    int64_t result = make_call(driver, &request);
    record(driver, FACT_RESULT, 0, 0, result);
    driver->starve = starve;
    return call->op == OP_NEW || call->op == OP_NEW_BY_TYPE || call->op == OP_CLONE ? (Id)result : target;
}

/* `cursor` starts at the step's first reaction. */
static bool next_reaction(Driver *driver, Site site, Id host, uint32_t beat, size_t *cursor, Call *call)
{
    Script *script = driver->script;
    Label label = driver->known[host].label;
    if (driver->muted || driver->nesting > MAX_NESTING)
        return false;
    if (driver->chooser) {
        if (script->count + 2 >= MAX_CALLS || !choose_reaction(driver, site, host, call))
            return false;
        call->step = driver->step;
        call->host = label;
        call->beat = beat;
        script->calls[script->count++] = *call;
        return true;
    }
    while (*cursor < driver->end_reaction) {
        *call = script->calls[(*cursor)++];
        if (call->host == label && call->beat == beat)
            return true;
    }
    return false;
}

static uint32_t count_beat(Driver *driver, Id host)
{
    Known *known = &driver->known[host];
    known->beats = known->step == driver->step ? known->beats + 1 : 1;
    known->step = driver->step;
    return known->beats;
}

static void survey_nearby(Driver *driver, Id id)
{
    if (id && (driver->phase == ORDINARY ||
               (driver->phase == CLOSING && !hasa_alive(driver->world, driver->known[id].handle))))
        survey_entity(driver, id);
}

/* A body closes the scopes that it opens, and no others. */
bool run_body(Driver *driver, Site site, Id host)
{
    uint32_t beat = count_beat(driver, host);
    int scopes = driver->scopes;
    bool accepted = true;
    driver->nesting++;
    if ((driver->step + host + beat) % 8 == 0) {
        (driver->phase == ARRIVING ? survey_entity : survey_nearby)(driver, host);
        survey_nearby(driver, meet(driver, hasa_parent(driver->world, driver->known[host].handle)));
    }
    Call call;
    for (size_t cursor = driver->first_reaction; accepted && next_reaction(driver, site, host, beat, &cursor, &call);) {
        if (!is_permitted(driver, &call) || (call.op == OP_DEFER_END && scopes && driver->scopes == scopes) ||
            (call.op == OP_REFUSE && site != ON_CREATE && site != ON_VISIT))
            continue;
        survey_nearby(driver, perform(driver, &call, find_label(driver, call.target)));
        accepted = call.op != OP_REFUSE;
    }
    while (driver->scopes > scopes)
        perform(driver, &(Call){.op = OP_DEFER_END}, 0);
    driver->nesting--;
    record(driver, FACT_RETURN, 0, 0, 0);
    return accepted;
}

void driver_step(Driver *driver, const Call *call)
{
    driver->trace.count = driver->trace.request_count = 0;
    driver->step = call->step;
    driver->met_in_step = 0;
    Id target = find_label(driver, call->target), subject = 0;
    if (call->op == OP_TAKE || call->op == OP_RESTORE) /* so that every entity is met, and its row is known */
        survey_world(driver, true);
    for (uint32_t i = 0; i <= call->repeats && target <= driver->count && is_permitted(driver, call); i++) {
        subject = perform(driver, call, target);
        target += call->stride;
    }
    if (driver->world) {
        survey_nearby(driver, subject);
        survey_world(driver, call->repeats || call->op == OP_COMPACT || call->op == OP_RESTORE);
    }
    record(driver, FACT_RETURN, 0, 0, 0);
}

void driver_start(Driver *driver, Script *script, Id capacity)
{
    size_t slots = 1;
    while (slots < 2 * (size_t)capacity)
        slots *= 2;
    *driver = (Driver){
        .script = script,
        .trace.origins = allocate_array(capacity, sizeof(Origin)),
        .known = allocate_array(capacity, sizeof(Known)),
        .capacity = capacity,
        .by_handle = allocate_array(slots, sizeof(Id)),
        .hash_mask = slots - 1,
        .living = allocate_array(capacity, sizeof(Id)),
    };
    driver->world = toy_world_new(&(HasaWorldDef){allocate, release, on_error, driver});
    toy_globals(driver->world)->driver = driver;
    if (hasa_mod_load_memory(driver->world, "toy_mod", toy_mod, strlen(toy_mod)) != HASA_OK ||
        hasa_type_find(driver->world, "Whelp") != WHELP || hasa_type_find(driver->world, "Bale") != BALE)
        disagree("the mod did not add its variants", 0);
}

void driver_finish(Driver *driver)
{
    free_bookmark(&driver->bookmark);
    if (driver->bytes)
        disagree("the freed world did not give back exactly the memory that it took", 0);
    trace_free(&driver->trace);
    free(driver->known);
    free(driver->by_handle);
    free(driver->living);
}
