/* What every call that reads or writes a file for a world needs: memory from the world's allocator, and diagnostics
 * that reach its `on_error`. */
#ifndef HASA_YAML_JOB_H
#define HASA_YAML_JOB_H

#include "hasa.h"
#include "yaml/diagnostics.h"

/* It must not move once it is started. Free its arena to end it. */
typedef struct FileJob {
    HasaWorld *world;
    const char *call; /* the public function, for messages */
    const char *path;
    Arena arena;
    Diagnostics diagnostics;
} FileJob;

/* An empty arena on the world's allocator. */
Arena hasa_world_arena(const HasaWorld *world);

void hasa_job_start(FileJob *job, HasaWorld *world, const char *call, const char *path);
/* Calls `work`, which may run out of the arena's memory and may add diagnostics. Either is reported, as HASA_NO_MEMORY
 * or HASA_BAD_FILE. */
HasaResult hasa_job_try(FileJob *job, void (*work)(void *context), void *context);

#endif
