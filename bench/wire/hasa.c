/* The hash, packing and unpacking of a swarm that has been played for a while, each against one flat pass that hashes
 * the same fields in an array. */
#include "allocate.h"
#include "bench.h"
#include "hasa_wire.h"
#include "relay.gen.c" /* NOLINT(bugprone-suspicious-include): as the other contenders are built */
#include "swarm/rules.h"

enum { TICKS_PLAYED = 3, FEW_SENT = 2000, MANY_SENT = 200000 };

typedef struct Payload {
    Vec3 position;
    Mover mover;
    Timer timer;
    Mind mind;
} Payload;

_Static_assert(sizeof(Payload) == SWARM_PAYLOAD, "the flat pass is over the fields and nothing else");

static Payload payload_of(uint32_t id)
{
    Payload it = {first_position(id), first_mover(id), first_timer(id), first_mind(id)};
    for (int tick = 0; tick < TICKS_PLAYED; tick++) {
        move(&it.position, it.mover.direction, it.mover.speed, 0.25F);
        count_time(&it.timer.time, it.timer.period, &it.timer.fired, 0.25F);
        hunt(&it.mind, 1);
    }
    return it;
}

static uint64_t digest_payload(Payload it)
{
    return digest_specimen(&(Specimen){.position = it.position, .mover = it.mover, .timer = it.timer, .mind = it.mind});
}

/* The flat pass: FNV-1a, eight bytes at a time. */

typedef struct Flat {
    Payload *payloads;
    uint32_t count;
    volatile uint64_t hash;
} Flat;

static void hash_flat(void *state)
{
    Flat *flat = state;
    uint64_t hash = UINT64_C(0xcbf29ce484222325), word;
    for (size_t at = 0; at < flat->count * sizeof(Payload); at += sizeof word) {
        memcpy(&word, (const unsigned char *)flat->payloads + at, sizeof word);
        hash = (hash ^ word) * UINT64_C(0x100000001b3);
    }
    flat->hash = hash;
}

static void play_flat(Trial *trial)
{
    Flat flat = {allocate_zeroed(trial->size, sizeof(Payload)), trial->size, 0};
    for (uint32_t id = 0; id < flat.count; id++)
        flat.payloads[id] = payload_of(id);
    time_repeatedly(trial, hash_flat, &flat, flat.count);
    for (uint32_t id = 0; id < flat.count; id++)
        trial->checksum += digest_payload(flat.payloads[id]);
    free(flat.payloads);
}

/* hasa */

typedef struct Relay {
    HasaWorld *world;
    HasaSnapshot *snapshot;
    unsigned char *bytes;
    size_t size;
    volatile uint64_t hash;
} Relay;

static HasaWorld *populated_world(uint32_t count)
{
    static const HasaType types[SWARM_TYPES] = {RELAY_TYPE_ANT, RELAY_TYPE_BEE, RELAY_TYPE_FLY, RELAY_TYPE_WASP};
    HasaWorld *world = checked(relay_world_new(NULL));
    for (uint32_t id = 0; id < count; id++) {
        Payload it = payload_of(id);
        HasaEntity entity = relay_new(world, types[mix(0, id) % SWARM_TYPES], &(RelayCommon){it.position});
        *(RelayMover *)checked(relay_mover_get(world, entity)) = (RelayMover){it.mover.direction, it.mover.speed};
        *relay_timer_get(world, entity) = (RelayTimer){it.timer.time, it.timer.period, it.timer.fired};
        relay_brain_get(world, entity)->mind = it.mind;
    }
    return world;
}

static uint64_t digest_and_free(HasaWorld *world)
{
    uint64_t sum = 0;
    for (RelayIter it = relay_iter(world); relay_next(&it);) {
        const RelayMover *mover = relay_mover_get(world, it.entity);
        const RelayTimer *timer = relay_timer_get(world, it.entity);
        sum += digest_payload((Payload){it.common->position,
                                        {mover->direction, mover->speed},
                                        {timer->time, timer->period, timer->fired},
                                        relay_brain_get(world, it.entity)->mind});
    }
    hasa_world_free(world);
    return sum;
}

static void hash_world(void *state)
{
    Relay *relay = state;
    relay->hash = hasa_world_hash(relay->world);
}

static void play_hash(Trial *trial)
{
    Relay relay = {.world = populated_world(trial->size)};
    time_repeatedly(trial, hash_world, &relay, trial->size);
    trial->checksum = digest_and_free(relay.world);
}

static void pack(void *state)
{
    Relay *relay = state;
    if (hasa_snapshot_pack(relay->snapshot, NULL, relay->bytes, relay->size) != relay->size)
        give_up("a snapshot did not pack");
}

static void unpack(void *state)
{
    Relay *relay = state;
    hasa_snapshot_free(relay->snapshot);
    relay->snapshot = checked(hasa_snapshot_unpack(relay->world, NULL, relay->bytes, relay->size));
}

/* The checksum is of the world that the bytes give. */
static void play_wire(Trial *trial, void (*work)(void *state))
{
    Relay relay = {.world = populated_world(trial->size)};
    relay.snapshot = checked(hasa_snapshot_take(relay.world));
    relay.size = hasa_snapshot_pack(relay.snapshot, NULL, NULL, 0);
    relay.bytes = allocate_zeroed(relay.size, 1);
    pack(&relay);
    if (work)
        time_repeatedly(trial, work, &relay, trial->size);
    else
        record(trial, (double)relay.size, trial->size);
    unpack(&relay);
    hasa_world_clear(relay.world);
    hasa_snapshot_restore(relay.world, relay.snapshot);
    hasa_snapshot_free(relay.snapshot);
    free(relay.bytes);
    trial->checksum = digest_and_free(relay.world);
}

static void play_pack(Trial *trial)
{
    play_wire(trial, pack);
}

static void play_unpack(Trial *trial)
{
    play_wire(trial, unpack);
}

static void play_pack_size(Trial *trial)
{
    play_wire(trial, NULL);
}

/* One entity in a hundred has moved along one axis. */
static void play_delta_size(Trial *trial)
{
    HasaWorld *world = populated_world(trial->size);
    HasaSnapshot *base = checked(hasa_snapshot_take(world));
    uint32_t position = 0;
    for (RelayIter it = relay_iter(world); relay_next(&it);)
        if (position++ % 100 == 0)
            it.common->position.x += 0.3F;
    HasaSnapshot *moved = checked(hasa_snapshot_take(world));
    record(trial, (double)hasa_snapshot_pack(moved, base, NULL, 0), trial->size);
    hasa_snapshot_free(moved);
    hasa_snapshot_free(base);
    trial->checksum = digest_and_free(world);
}

ENTRIES
{
    enter("hash", "hasa", play_hash);
    enter("hash", "arrays", play_flat);
    enter("pack", "hasa", play_pack);
    enter("pack", "arrays", play_flat);
    enter("unpack", "hasa", play_unpack);
    enter("unpack", "arrays", play_flat);
    enter("bytes_pack", "hasa", play_pack_size);
    enter("bytes_delta", "hasa", play_delta_size);
    const char *const sized[] = {"pack", "unpack", "bytes_pack", "bytes_delta"};
    for (size_t i = 0; i < sizeof sized / sizeof *sized; i++)
        set_sizes(sized[i], FEW_SENT, MANY_SENT);
}
