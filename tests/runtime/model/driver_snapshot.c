/* One snapshot at a time. Restoring it rewinds handles, so the driver forgets those that it has met since. */
#include "driver.h"

#include <stdlib.h>
#include <string.h>

void free_bookmark(Bookmark *bookmark)
{
    hasa_snapshot_free(bookmark->snapshot);
    free(bookmark->known);
    free(bookmark->living);
}

static void remember(Driver *driver, HasaSnapshot *snapshot)
{
    Bookmark *bookmark = &driver->bookmark;
    if (bookmark->snapshot == snapshot)
        bookmark->snapshot = NULL;
    free_bookmark(bookmark);
    *bookmark = (Bookmark){
        .snapshot = snapshot,
        .known = allocate_array(driver->count + 1, sizeof(Known)),
        .count = driver->count,
        .promised = driver->promised,
        .living = allocate_array(driver->living_count, sizeof(Id)),
        .living_count = driver->living_count,
    };
    memcpy(bookmark->known, driver->known, (driver->count + 1) * sizeof(Known));
    memcpy(bookmark->living, driver->living, driver->living_count * sizeof(Id));
}

/* A take that gives NULL counts as the error that it reported. */
HasaResult take_bookmark(Driver *driver, bool anew)
{
    HasaSnapshot *snapshot = driver->bookmark.snapshot;
    HasaResult result = HASA_OK;
    if (snapshot && !anew)
        result = hasa_snapshot_retake(driver->world, snapshot);
    else if (!(snapshot = hasa_snapshot_take(driver->world)))
        result = (HasaResult)driver->trace.facts[driver->trace.count - 1].value;
    if (result == HASA_OK)
        remember(driver, snapshot);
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
    driver->promised = bookmark->promised;
    driver->living_count = bookmark->living_count;
    memcpy(driver->known, bookmark->known, (driver->count + 1) * sizeof(Known));
    memcpy(driver->living, bookmark->living, driver->living_count * sizeof(Id));
    rehash(driver);
}

HasaResult restore_bookmark(Driver *driver)
{
    if (driver->callbacks || driver->scopes || !driver->bookmark.snapshot)
        return hasa_snapshot_restore(driver->world, driver->bookmark.snapshot);
    toy_globals(driver->world)->replaced = driver->restoring = true;
    driver->phase = CLOSING;
    HasaResult result = hasa_snapshot_restore(driver->world, driver->bookmark.snapshot);
    notice_replacement(driver);
    toy_globals(driver->world)->replaced = driver->restoring = driver->repeatable = false;
    driver->phase = ORDINARY;
    if (hasa_is_restoring(driver->world))
        disagree("hasa_is_restoring is true after a restore", 0);
    return result;
}
