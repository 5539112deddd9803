/* Plays a camp, and prints its fingerprint, hashes and packs, which must be the same on every platform. */
#include "packs.h"
#include "pins/pins.h"

#include <inttypes.h>
#include <stdlib.h>

/* As a scene would, which needs a library that not every platform has. Pointers and padding lie among these bytes. */
static void pin_notes(HasaWorld *world)
{
    HasaEntity hero = camp_hero_new(world, NULL);
    const Pin pin = {.entity = hero,
                     .part = CAMP_PART_NOTES,
                     .component = hasa_component_of(hasa_find_living(world, hero), 1),
                     .offset = offsetof(CampNotes, route),
                     .size = offsetof(CampNotes, cells) - offsetof(CampNotes, route)};
    if (!hasa_reserve_pins(world, 1))
        abort();
    hasa_add_pin(world, pin);
}

int main(void)
{
    Camp host, guest;
    camp_open(&host);
    camp_open(&guest);
    printf("fingerprint %016" PRIx64 "\n", hasa_world_fingerprint(host.world));
    HasaSnapshot *sent = NULL, *received = NULL;
    for (uint64_t round = 0; round < 8; round++) {
        camp_play(&host, round, 250);
        pin_notes(host.world);
        HasaSnapshot *next = hasa_snapshot_take(host.world);
        Pack pack = pack_of(next, sent);
        HasaSnapshot *next_received = hasa_snapshot_unpack(guest.world, received, pack.bytes, pack.size);
        if (!next_received || hasa_snapshot_restore(guest.world, next_received) != HASA_OK ||
            camp_survey(&guest) != camp_survey(&host))
            return 1;
        printf("hash %016" PRIx64 ", pack ", hasa_world_hash(guest.world));
        for (size_t i = 0; i < pack.size; i++)
            printf("%02x", pack.bytes[i]);
        printf("\n");
        free(pack.bytes);
        hasa_snapshot_free(sent);
        hasa_snapshot_free(received);
        sent = next;
        received = next_received;
    }
    return 0;
}
