#include "wire/pack.h"

#include "hasa_wire.h"
#include "pins/pins.h"
#include "rollback/hash.h"
#include "rollback/snapshot.h"
#include "wire/world_coder.h"

/* Gives whether the bytes have this number. */
static bool code_header_word(HasaCoder *coder, uint64_t value)
{
    unsigned char bytes[sizeof value];
    hasa_store_little_endian(bytes, value);
    const void *coded = hasa_code_bytes(coder, bytes, sizeof bytes);
    return coded && memcmp(coded, bytes, sizeof bytes) == 0;
}

static void check_base_fits(HasaCoder *coder, const HasaSnapshot *base)
{
    const HasaSchema *schema = base->schema.schema;
    if (schema->compiled != coder->schema->compiled || hasa_mods_in_common(schema, coder->schema) < schema->mod_count)
        hasa_coder_fail(coder, HASA_BAD_ARGUMENT, "the base is of another schema, or has other mods");
}

static void pad_to_weight(HasaCoder *coder)
{
    static const unsigned char zeros[256];
    uint64_t excess = coder->weight > HASA_FREE_WEIGHT ? coder->weight - HASA_FREE_WEIGHT : 0;
    uint64_t needed = (excess + HASA_WEIGHT_PER_BYTE - 1) / HASA_WEIGHT_PER_BYTE;
    while (coder->size < needed)
        hasa_code_bytes(coder, zeros,
                        needed - coder->size < sizeof zeros ? (size_t)needed - coder->size : sizeof zeros);
}

static void pack_with(HasaCoder *coder, const HasaSnapshot *snapshot, const HasaSnapshot *base)
{
    const unsigned char mark = base ? HASA_PACKED_DELTA : HASA_PACKED_WHOLE;
    hasa_code_bytes(coder, &mark, 1);
    code_header_word(coder, snapshot->fingerprint);
    if (base) {
        check_base_fits(coder, base);
        code_header_word(coder, coder->size < coder->capacity ? hasa_snapshot_digest(base) : 0);
    }
    hasa_pack_world(coder, snapshot->world, base ? base->world : NULL);
    pad_to_weight(coder);
    unsigned char checksum[HASA_PACK_CHECKSUM_SIZE] = {0};
    if (hasa_coding(coder) && coder->size <= coder->capacity)
        hasa_pack_checksum(coder->bytes, coder->size, checksum);
    hasa_code_bytes(coder, checksum, sizeof checksum);
}

/* Tells `on_error` of the coder's failure, if it has failed or is NULL, and frees it. */
static bool end_coding(HasaCoder *coder, struct HasaReporter reporter, const char *call)
{
    HasaResult result = coder ? coder->result : HASA_NO_MEMORY;
    char message[2 * HASA_MESSAGE_SIZE];
    (void)snprintf(message, sizeof message, "%s: %s", call, coder ? coder->problem : "there is no memory for it");
    if (coder)
        hasa_coder_free(coder);
    if (result != HASA_OK)
        reporter.on_error(reporter.user, result, message);
    return result == HASA_OK;
}

size_t hasa_snapshot_pack(const HasaSnapshot *snapshot, const HasaSnapshot *base, void *buffer, size_t capacity)
{
    if (!snapshot)
        return 0;
    const HasaWorldDef *def = &snapshot->world->def;
    HasaCoder *coder = hasa_coder_new(def, snapshot->schema.schema);
    size_t size = 0;
    if (coder) {
        coder->capacity = buffer ? capacity : 0;
        coder->likely_size = base ? 0 : hasa_snapshot_size(snapshot) / 2;
        pack_with(coder, snapshot, base);
        size = coder->size;
        if (buffer && hasa_coding(coder) && size <= capacity)
            memcpy(buffer, coder->bytes, size);
    }
    return end_coding(coder, (struct HasaReporter){def->on_error, def->user}, __func__) ? size : 0;
}

/* Gives the base's world if the bytes are a delta. */
static const HasaWorld *read_header(HasaCoder *coder, uint64_t fingerprint, const HasaSnapshot *base)
{
    const unsigned char *mark = hasa_code_bytes(coder, NULL, 1);
    if (!mark || (*mark != HASA_PACKED_WHOLE && *mark != HASA_PACKED_DELTA))
        hasa_coder_fail_damaged(coder);
    else if (!code_header_word(coder, fingerprint))
        hasa_coder_fail(
            coder, HASA_BAD_ARGUMENT,
            "it was packed under another fingerprint: the release, the schema, its tuning or the mods differ");
    else if (*mark == HASA_PACKED_WHOLE)
        return NULL;
    else if (!base)
        hasa_coder_fail(coder, HASA_BAD_ARGUMENT, "it is a delta, and no base was given");
    else if (!code_header_word(coder, hasa_snapshot_digest(base)))
        hasa_coder_fail(coder, HASA_BAD_ARGUMENT, "it was packed from another base");
    else
        check_base_fits(coder, base);
    return hasa_coding(coder) && base ? base->world : NULL;
}

static void open_bytes(HasaCoder *coder, const unsigned char *bytes, size_t size)
{
    unsigned char checksum[HASA_PACK_CHECKSUM_SIZE];
    bool is_long_enough = bytes && size > sizeof checksum;
    if (is_long_enough)
        hasa_pack_checksum(bytes, size - sizeof checksum, checksum);
    coder->is_unpacking = true;
    if (!is_long_enough || memcmp(checksum, bytes + size - sizeof checksum, sizeof checksum) != 0) {
        hasa_coder_fail(coder, HASA_BAD_ARGUMENT, "the bytes are cut short or damaged, or are not a packed snapshot");
        return;
    }
    coder->next = bytes;
    coder->end = bytes + size - sizeof checksum;
    coder->most_weight = HASA_FREE_WEIGHT + (uint64_t)size * HASA_WEIGHT_PER_BYTE;
}

HasaSnapshot *hasa_snapshot_unpack(HasaWorld *world, const HasaSnapshot *base, const void *bytes, size_t size)
{
    if (hasa_is_parallel(world)) {
        hasa_fail(world, HASA_BAD_CALL, "%s cannot be called in a parallel method", __func__);
        return NULL;
    }
    HasaSnapshot *snapshot = NULL;
    HasaCoder *coder = hasa_coder_new(&world->def, world->head.schema);
    if (coder) {
        open_bytes(coder, bytes, size);
        const HasaWorld *base_world =
            hasa_coding(coder) ? read_header(coder, hasa_world_fingerprint(world), base) : NULL;
        HasaBuilder builder;
        if (hasa_coding(coder) && hasa_builder_open(&builder, world, __func__) == HASA_OK) {
            hasa_unpack_world(coder, &builder, base_world);
            hasa_date_pins(builder.world, world);
            while (hasa_coding(coder) && coder->next != coder->end)
                if (*coder->next++)
                    hasa_coder_fail_damaged(coder);
            if (hasa_coding(coder))
                snapshot = hasa_snapshot_of_built(world, hasa_builder_take(&builder), __func__);
            hasa_builder_close(&builder);
        }
    }
    end_coding(coder, world->reporter, __func__);
    return snapshot;
}
