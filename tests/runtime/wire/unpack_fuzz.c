/* Gives hasa_snapshot_unpack whatever libFuzzer makes of real packs, with the checksum mended. At the start it writes
 * those packs into the corpus, which is its last argument. */
#include "packs.h"
#include "scenes.h"

#include <stdlib.h>

static Camp sender;
static HasaSnapshot *base;

static void write_seed(const char *folder, int number, Pack pack)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%d", folder, number);
    FILE *file = fopen(path, "wb");
    if (file) {
        fwrite(pack.bytes, 1, pack.size, file);
        fclose(file);
    }
    free(pack.bytes);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    camp_open(&sender);
    for (int i = 0; i < 8; i++) {
        camp_play(&sender, (uint64_t)i, 25);
        if (i == 2 && !add_scenes(sender.world))
            abort();
        HasaSnapshot *snapshot = hasa_snapshot_take(sender.world);
        write_seed((*arguments)[*count - 1], 2 * i, pack_of(snapshot, NULL));
        write_seed((*arguments)[*count - 1], 2 * i + 1, pack_of(snapshot, base));
        if (i == 4)
            base = snapshot;
        else
            hasa_snapshot_free(snapshot);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Pack pack = {malloc(size + !size), size};
    if (!pack.bytes)
        abort();
    memcpy(pack.bytes, bytes, size);
    seal(pack);
    Camp camp;
    camp_open(&camp);
    try_pack(&camp, base, pack);
    camp_close(&camp);
    free(pack.bytes);
    if (camp.live_bytes)
        abort();
    return 0;
}
