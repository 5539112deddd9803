/* Loads a mod: reads it against the world's model, and puts what it changes and adds in the world's tables. */
#include "hasa_yaml.h"

#include "files/table_edit.h"
#include "files/world_model.h"
#include "scene/format.h"

typedef struct Modding {
    FileJob job;
    SceneSource source;
} Modding;

/* It goes by what the file says, and not by its comments, layout or line ends. */
static uint64_t digest_of(uint64_t sum, const Node *node)
{
    const unsigned char kind = (unsigned char)node->kind, end = UINT8_MAX;
    sum = hasa_checksum(sum, &kind, 1);
    if (node->kind == NODE_SCALAR)
        return hasa_checksum(sum, node->text, (size_t)node->count + 1);
    for (size_t i = 0; i < node->count; i++)
        sum = node->kind == NODE_MAP ? digest_of(digest_of(sum, node->pairs[i].key), node->pairs[i].value)
                                     : digest_of(sum, node->items[i]);
    return hasa_checksum(sum, &end, 1);
}

/* Tuning applies the mod again. */
static void keep_source(WorldFiles *files, const Source *source)
{
    size_t count = files->own.schema.mod_count;
    const SceneSource kept = {hasa_arena_copy(&files->arena, source->path, strlen(source->path)),
                              hasa_arena_copy(&files->arena, source->text, source->length), source->length};
    *ARENA_PUSH(&files->arena, SceneSource, files->mods, count) = kept;
}

static void apply_mod(void *context)
{
    Modding *modding = context;
    FileJob *job = &modding->job;
    ModdedModel present = hasa_world_model(job->world, &job->arena), next = {.model = present.model};
    for (size_t i = 0; i < present.mod_count; i++)
        *ARENA_PUSH(&job->arena, const char *, next.mods, next.mod_count) = present.mods[i];
    const Node *root = NULL;
    const Mod *mod = hasa_add_mod(&next, &job->arena, &job->diagnostics, modding->source, &root);
    if (!mod)
        return;
    TableEdit edit;
    hasa_begin_edit(&edit, job);
    hasa_edit_mod(&edit, mod, digest_of(CHECKSUM_START, root));
    keep_source(edit.files, root->at.source);
    hasa_commit_edit(&edit);
}

static HasaResult load_mod(HasaWorld *world, const char *call, SceneSource source)
{
    HasaResult result = hasa_permit_settled(world, call);
    if (result == HASA_OK)
        result = hasa_check_source(world, call, source);
    if (result != HASA_OK)
        return result;
    Modding modding = {.source = source};
    hasa_job_start(&modding.job, world, call, source.path);
    result = hasa_job_try(&modding.job, apply_mod, &modding);
    hasa_arena_free(&modding.job.arena);
    return result;
}

HasaResult hasa_mod_load(HasaWorld *world, const char *path)
{
    return load_mod(world, "hasa_mod_load", (SceneSource){.path = path});
}

HasaResult hasa_mod_load_memory(HasaWorld *world, const char *name, const char *text, size_t length)
{
    return load_mod(world, "hasa_mod_load_memory", hasa_text_source(name, text, length));
}
