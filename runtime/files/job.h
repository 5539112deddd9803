/* What every call that reads or writes a file for a world needs: memory from the world's allocator, and diagnostics
 * that reach its `on_error`. */
#ifndef HASA_FILES_JOB_H
#define HASA_FILES_JOB_H

#include "hasa.h"
#include "scene/scene.h"

/* It must not move once it is started. Free its arena to end it. */
typedef struct FileJob {
    HasaWorld *world;
    const char *call; /* the public function, for messages */
    const char *path;
    Arena arena;
    Diagnostics diagnostics;
    HasaResult mistake;  /* what its diagnostics are reported as; it starts as HASA_BAD_FILE */
    HasaResult reported; /* a failure that was reported before the work was left */
} FileJob;

/* An empty arena on the world's allocator. */
Arena hasa_world_arena(const HasaWorld *world);

void hasa_job_start(FileJob *job, HasaWorld *world, const char *call, const char *path);
/* Calls `work`, which may run out of the arena's memory and may add diagnostics. Either is reported, and gives the
 * result. */
HasaResult hasa_job_try(FileJob *job, void (*work)(void *context), void *context);
/* For `work`: leaves it if a call of the runtime has failed, and so has reported that already. */
void hasa_job_check(FileJob *job, HasaResult result);

/* Reports a NULL path or text as HASA_BAD_ARGUMENT. */
HasaResult hasa_check_source(HasaWorld *world, const char *call, SceneSource source);

#endif
