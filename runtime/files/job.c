#include "files/job.h"

#include "core/world.h"

Arena hasa_world_arena(const HasaWorld *world)
{
    return (Arena){.allocate = world->def.allocate, .release = world->def.release, .user = world->def.user};
}

void hasa_job_start(FileJob *job, HasaWorld *world, const char *call, const char *path)
{
    *job = (FileJob){
        .world = world, .call = call, .path = path, .arena = hasa_world_arena(world), .mistake = HASA_BAD_FILE};
    job->diagnostics.arena = &job->arena;
}

typedef struct Attempt {
    FileJob *job;
    void (*work)(void *context);
    void *context;
    Text message;
} Attempt;

static void attempt(void *context)
{
    Attempt *self = context;
    self->work(self->context);
    if (self->job->diagnostics.error_count)
        hasa_diagnostics_write(&self->job->diagnostics, false, &self->message);
}

HasaResult hasa_job_try(FileJob *job, void (*work)(void *context), void *context)
{
    Attempt self = {job, work, context, {.arena = &job->arena}};
    if (!hasa_arena_try(&job->arena, attempt, &self))
        return job->reported != HASA_OK
                   ? job->reported
                   : hasa_fail(job->world, HASA_NO_MEMORY, "%s: there is no memory for '%s'", job->call, job->path);
    if (self.message.length == 0)
        return HASA_OK;
    /* The default `on_error` adds both the program's name and the last line break. */
    static const char program[] = "hasa: ";
    char *message = self.message.bytes;
    message[self.message.length - 1] = '\0';
    if (strncmp(message, program, sizeof program - 1) == 0)
        message += sizeof program - 1;
    job->world->reporter.on_error(job->world->reporter.user, job->mistake, message);
    return job->mistake;
}

void hasa_job_check(FileJob *job, HasaResult result)
{
    job->reported = result;
    if (result != HASA_OK)
        hasa_arena_fail(&job->arena);
}

HasaResult hasa_check_source(HasaWorld *world, const char *call, SceneSource source)
{
    if (source.path && (source.text || !source.length))
        return HASA_OK;
    return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: the %s is NULL", call, source.path ? "text" : "file's name");
}
