/* One snapshot or save at a time. Restoring it rewinds handles, so the driver forgets those that it has met since. */
#include "driver.h"

#include "hasa_wire.h"

#include <stdlib.h>
#include <string.h>

void free_bookmark(Bookmark *bookmark)
{
    hasa_snapshot_free(bookmark->snapshot);
    hasa_save_free(&bookmark->save);
    free(bookmark->known);
    free(bookmark->living);
}

static void remember(Driver *driver, HasaSnapshot *snapshot, HasaSave save)
{
    Bookmark *bookmark = &driver->bookmark;
    if (bookmark->snapshot == snapshot)
        bookmark->snapshot = NULL;
    free_bookmark(bookmark);
    *bookmark = (Bookmark){
        .snapshot = snapshot,
        .save = save,
        .scene_count = driver->scene_count,
        .known = allocate_array(driver->count + 1, sizeof(Known)),
        .count = driver->count,
        .promised = driver->promised,
        .living = allocate_array(driver->living_count, sizeof(Id)),
        .living_count = driver->living_count,
    };
    memcpy(bookmark->known, driver->known, (driver->count + 1) * sizeof(Known));
    memcpy(bookmark->living, driver->living, driver->living_count * sizeof(Id));
}

static void print_difference(const HasaDifference *difference, void *user)
{
    (void)user;
    fprintf(stderr, "%s: %s before, %s after\n", difference->path, difference->before, difference->after);
}

/* Frees a snapshot, and gives what comes of packing and unpacking it. No allocation is refused meanwhile. */
static HasaSnapshot *send_and_receive(Driver *driver, HasaSnapshot *sent, const HasaSnapshot *base)
{
    driver->starve = 0;
    size_t size = hasa_snapshot_pack(sent, base, NULL, 0);
    void *bytes = allocate_array(size, 1);
    if (hasa_snapshot_pack(sent, base, bytes, size) != size)
        disagree("the size of a pack depends on the capacity", 0);
    HasaSnapshot *received = hasa_snapshot_unpack(driver->world, base, bytes, size);
    if (!received || hasa_snapshot_diff(sent, received, print_difference, NULL))
        disagree("a snapshot did not come back whole from its pack", 0);
    free(bytes);
    hasa_snapshot_free(sent);
    return received;
}

/* A take that gives NULL counts as the error that it reported. */
HasaResult take_bookmark(Driver *driver, Taking taking)
{
    HasaSnapshot *last = driver->bookmark.snapshot, *snapshot = NULL;
    HasaSave save = {0};
    HasaResult result = HASA_OK;
    if (taking == TAKE_AS_SAVE)
        result = hasa_save_memory(driver->world, &save);
    else if (taking == TAKE_AGAIN && last)
        result = hasa_snapshot_retake(driver->world, snapshot = last);
    else if (!(snapshot = hasa_snapshot_take(driver->world)))
        result = (HasaResult)driver->trace.facts[driver->trace.count - 1].value;
    else if (taking >= TAKE_PACKED)
        snapshot = send_and_receive(driver, snapshot, taking == TAKE_AS_DELTA ? last : NULL);
    if (result == HASA_OK)
        remember(driver, snapshot, save);
    return result;
}

void notice_replacement(Driver *driver)
{
    const Bookmark *bookmark = &driver->bookmark;
    if (!driver->restoring || driver->phase == ARRIVING || toy_globals(driver->world)->replaced)
        return;
    record(driver, FACT_REPLACED, 0, 0, 0);
    driver->phase = ARRIVING;
    driver->count = bookmark->count;
    driver->scene_count = bookmark->scene_count;
    driver->promised = bookmark->promised;
    driver->living_count = bookmark->living_count;
    memcpy(driver->known, bookmark->known, (driver->count + 1) * sizeof(Known));
    memcpy(driver->living, bookmark->living, driver->living_count * sizeof(Id));
    rehash(driver);
}

static HasaResult restore_or_load(Driver *driver)
{
    const HasaSave *save = &driver->bookmark.save;
    return save->text ? hasa_load_memory(driver->world, "save", save->text, save->length)
                      : hasa_snapshot_restore(driver->world, driver->bookmark.snapshot);
}

HasaResult restore_bookmark(Driver *driver)
{
    if (driver->callbacks || driver->scopes || !driver->bookmark.known)
        return restore_or_load(driver);
    toy_globals(driver->world)->replaced = driver->restoring = true;
    driver->phase = CLOSING;
    HasaResult result = restore_or_load(driver);
    notice_replacement(driver);
    toy_globals(driver->world)->replaced = driver->restoring = driver->repeatable = false;
    driver->phase = ORDINARY;
    if (hasa_is_restoring(driver->world))
        disagree("hasa_is_restoring is true after a restore", 0);
    return result;
}
