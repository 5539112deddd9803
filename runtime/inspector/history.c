/* The frames that the page can step back to, and what the latest one changed. */
#include "inspector/inspector.h"

#include "events/events.h"
#include "hasa_wire.h"
#include "rollback/snapshot.h"

enum { MOST_CHANGES = 300 };

static HasaSnapshot **slot(HasaHistory *history, size_t position)
{
    return &history->snapshots[(history->oldest + position) % HASA_KEPT_FRAMES];
}

/* The caller owns what these two give. */
static HasaSnapshot *take_newest(HasaHistory *history)
{
    HasaSnapshot *snapshot = *slot(history, --history->count);
    history->bytes -= hasa_snapshot_size(snapshot);
    return snapshot;
}

static HasaSnapshot *take_oldest(HasaHistory *history)
{
    HasaSnapshot *snapshot = *slot(history, 0);
    history->oldest = (history->oldest + 1) % HASA_KEPT_FRAMES;
    history->count--;
    history->bytes -= hasa_snapshot_size(snapshot);
    return snapshot;
}

void hasa_history_clear(HasaHistory *history)
{
    while (history->count)
        hasa_snapshot_free(take_newest(history));
    history->seconds = 0;
}

static void note_failure(void *user, HasaResult result, const char *message)
{
    (void)result;
    HasaHistory *history = user;
    snprintf(history->failure, sizeof history->failure, "%s", message);
}

/* When the history is full, its oldest snapshot is used again, so that a steady frame allocates nothing. */
static HasaSnapshot *take_snapshot(HasaWorld *world, HasaHistory *history)
{
    if (history->count < HASA_KEPT_FRAMES &&
        (!history->count || history->bytes + hasa_snapshot_size(*slot(history, history->count - 1)) <= history->budget))
        return hasa_snapshot_take(world);
    HasaSnapshot *snapshot = take_oldest(history);
    if (hasa_snapshot_retake(world, snapshot) == HASA_OK)
        return snapshot;
    hasa_snapshot_free(snapshot);
    return NULL;
}

void hasa_history_add(HasaInspector *inspector)
{
    HasaHistory *history = &inspector->history;
    if (!history->enabled)
        return;
    double start = hasa_inspect_seconds();
    struct HasaReporter games = inspector->world->reporter;
    inspector->world->reporter = (struct HasaReporter){note_failure, history};
    HasaSnapshot *snapshot = take_snapshot(inspector->world, history);
    inspector->world->reporter = games;
    if (!snapshot) {
        hasa_history_clear(history);
        history->enabled = false;
        return;
    }
    *slot(history, history->count++) = snapshot;
    history->bytes += hasa_snapshot_size(snapshot);
    while (history->bytes > history->budget && history->count > 1)
        hasa_snapshot_free(take_oldest(history));
    history->seconds = hasa_inspect_seconds() - start;
}

void hasa_route_record(HasaRequest *request)
{
    HasaHistory *history = &request->inspector->history;
    history->enabled = strcmp(request->route, "record") == 0;
    *history->failure = '\0';
    if (!history->enabled)
        hasa_history_clear(history);
}

void hasa_route_back(HasaRequest *request)
{
    HasaInspector *inspector = request->inspector;
    HasaHistory *history = &inspector->history;
    if (!history->count) {
        hasa_fail(inspector->world, HASA_BAD_CALL, "no earlier frame was recorded");
        return;
    }
    HasaResult result = hasa_snapshot_restore(inspector->world, *slot(history, history->count - 1));
    if (result != HASA_OK && result != HASA_REFUSED && result != HASA_RUNAWAY)
        return;
    hasa_snapshot_free(take_newest(history));
    hasa_events_forget_frames(inspector->world);
    inspector->frame--;
    inspector->paused = true;
    inspector->steps = 0;
    hasa_event_log_rewind(inspector->events);
}

typedef struct Changes {
    HasaJson *json;
    const HasaWorld *world;
    HasaEntity only; /* or null for all */
    size_t count;
} Changes;

static void write_change(const HasaDifference *difference, void *user)
{
    Changes *changes = user;
    if ((!hasa_is_null(changes->only) && !hasa_same(changes->only, difference->entity)) ||
        changes->count++ >= MOST_CHANGES)
        return;
    HasaType type = hasa_type(changes->world, difference->entity);
    hasa_json_open(changes->json, NULL, '{');
    hasa_json_handle(changes->json, "handle", difference->entity);
    hasa_json_string(changes->json, "type", type ? hasa_type_name(changes->world, type) : NULL);
    hasa_json_string(changes->json, "path", difference->path);
    hasa_json_string(changes->json, "before", difference->before);
    hasa_json_string(changes->json, "after", difference->after);
    hasa_json_close(changes->json, '}');
}

/* Comparing two worlds may take longer than a frame, so it is done only while the game is paused. */
void hasa_route_changes(HasaRequest *request)
{
    HasaInspector *inspector = request->inspector;
    HasaHistory *history = &inspector->history;
    Changes changes = {.json = &request->json, .world = inspector->world};
    if (!hasa_request_number(request, "entity", &changes.only.bits))
        return;
    HasaSnapshot *now = inspector->paused && history->count ? hasa_snapshot_take(inspector->world) : NULL;
    hasa_json_bool(changes.json, "known", now != NULL);
    hasa_json_open(changes.json, "changes", '[');
    if (now)
        hasa_snapshot_diff(*slot(history, history->count - 1), now, write_change, &changes);
    hasa_json_close(changes.json, ']');
    hasa_json_count(changes.json, "count", changes.count);
    hasa_snapshot_free(now);
}
