#include "packs.h"

#include "wire/pack.h"

#include <stdlib.h>

static void require(bool test, const char *promise, const Camp *camp)
{
    if (!test) {
        fprintf(stderr, "not so: %s; the latest error: %s\n", promise, camp ? camp->error : "");
        abort();
    }
}

Pack pack_of(const HasaSnapshot *snapshot, const HasaSnapshot *base)
{
    Pack pack = {NULL, hasa_snapshot_pack(snapshot, base, NULL, 0)};
    pack.bytes = pack.size ? malloc(pack.size) : NULL;
    require(pack.bytes && hasa_snapshot_pack(snapshot, base, pack.bytes, pack.size) == pack.size, "it packs", NULL);
    return pack;
}

void seal(Pack pack)
{
    if (pack.size >= HASA_PACK_CHECKSUM_SIZE)
        hasa_pack_checksum(pack.bytes, pack.size - HASA_PACK_CHECKSUM_SIZE,
                           pack.bytes + pack.size - HASA_PACK_CHECKSUM_SIZE);
}

bool try_pack(Camp *camp, const HasaSnapshot *base, Pack pack)
{
    size_t before = camp->peak_bytes = camp->live_bytes, errors = camp->error_count;
    HasaSnapshot *snapshot = hasa_snapshot_unpack(camp->world, base, pack.bytes, pack.size);
    require(camp->peak_bytes - before < (4 << 20) + 1024 * pack.size, "memory is in proportion to the bytes", camp);
    require(camp->error_count == errors + !snapshot, "a refusal is reported once", camp);
    if (!snapshot)
        return false;
    require(hasa_snapshot_restore(camp->world, snapshot) == HASA_OK, "it restores", camp);
    HasaSnapshot *later = hasa_snapshot_take(camp->world);
    require(later && !hasa_snapshot_diff(snapshot, later, NULL, NULL), "the restore is exact", camp);
    camp_play(camp, pack.size, 12);
    require(hasa_snapshot_retake(camp->world, later) == HASA_OK, "it can be taken again", camp);
    Pack delta = pack_of(later, snapshot);
    HasaSnapshot *received = hasa_snapshot_unpack(camp->world, snapshot, delta.bytes, delta.size);
    require(received && !hasa_snapshot_diff(later, received, NULL, NULL), "it can be sent on", camp);
    free(delta.bytes);
    hasa_snapshot_free(received);
    hasa_snapshot_free(later);
    hasa_snapshot_free(snapshot);
    require(hasa_world_clear(camp->world) == HASA_OK && !hasa_count(camp->world, 0), "it can be cleared", camp);
    return true;
}
