#include "hasa_wire.h"
#include "rollback/workspace.h"
#include "values/schema_values.h"

typedef struct Fingerprinting {
    HasaHasher hasher;
    uint64_t hash;
} Fingerprinting;

static void fingerprint_value(void *user, const HasaShape *shape, const void *value)
{
    Fingerprinting *print = user;
    HasaValues values = {shape, (void *)value, value != NULL};
    print->hash = hasa_mix(print->hash, hasa_hash_values(values, &print->hasher));
}

static uint64_t mix_digests(uint64_t hash, const HasaFingerprint *digests, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = hasa_mix(hasa_mix(hash, hasa_hash_string(digests[i].name ? digests[i].name : "")), digests[i].digest);
    return hasa_mix(hash, count);
}

uint64_t hasa_world_fingerprint(const HasaWorld *world)
{
    HasaWorkspace *workspace = (HasaWorkspace *)(void *)world->head.addons[HASA_ADDON_ROLLBACK];
    if (workspace && workspace->fingerprint && workspace->fingerprinted_at == world->schema_changes)
        return workspace->fingerprint;
    const HasaSchema *schema = world->head.schema;
    HasaListMap walked = {.def = &world->def};
    Fingerprinting print = {.hasher.walked = hasa_is_parallel(world) ? NULL : &walked};
    print.hash = mix_digests(hasa_hash_string(HASA_VERSION), schema->fingerprints, schema->fingerprint_count);
    print.hash = mix_digests(print.hash, schema->mods, schema->mod_count);
    hasa_visit_schema_values(schema, fingerprint_value, &print);
    hasa_list_map_free(&walked);
    if (workspace && !hasa_is_parallel(world)) {
        workspace->fingerprint = print.hash;
        workspace->fingerprinted_at = world->schema_changes;
    }
    return print.hash;
}
