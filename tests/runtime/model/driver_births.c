/* Calls that make several entities. The model cannot tell which is which, so they are listed before their first hook.
 */
#include "driver.h"

#include <stdlib.h>
#include <string.h>

static void record_born(Driver *driver, HasaEntity entity)
{
    record(driver, FACT_BORN, meet(driver, entity), 0, 0);
}

static void announce_clone(Driver *driver, HasaEntity root, HasaEntity parent)
{
    while (!hasa_same(hasa_parent(driver->world, root), parent) && !hasa_is_null(root))
        root = hasa_parent(driver->world, root);
    size_t count = hasa_parents_first(driver->world, root, NULL, 0);
    HasaEntity *entities = allocate_array(count, sizeof *entities);
    hasa_parents_first(driver->world, root, entities, count);
    for (size_t i = 0; i < count; i++)
        record_born(driver, entities[i]);
    free(entities);
}

void announce_litter(Driver *driver, HasaEntity one)
{
    Litter litter = driver->litter;
    driver->litter.request = NULL;
    if (!litter.request)
        return;
    if (litter.request->call.op == OP_CLONE) {
        announce_clone(driver, one, litter.parent);
    } else if (litter.request->call.op == OP_OPEN) {
        HasaScene scene = driver->scenes[++driver->scene_count] = hasa_scene_named(driver->world, "room");
        record_born(driver, hasa_scene_find(driver->world, scene, "a"));
        record_born(driver, hasa_scene_find(driver->world, scene, "b"));
    } else {
        for (uint32_t i = 0; litter.entities && i < litter.request->call.count; i++)
            record_born(driver, litter.entities[i]);
    }
}

Id make_clone(Driver *driver, const Request *request)
{
    HasaEntity original = driver->known[request->target].handle;
    driver->litter = (Litter){.request = request, .parent = hasa_parent(driver->world, original)};
    HasaEntity copy = hasa_clone(driver->world, original);
    if (!hasa_is_null(copy))
        announce_litter(driver, copy);
    driver->litter.request = NULL;
    return meet(driver, copy);
}

uint32_t open_scene(Driver *driver, const Request *request)
{
    const Call *call = &request->call;
    char text[200];
    snprintf(text, sizeof text, "entities: [{type: %s, id: a}, {type: %s, id: b, %s relations: {%s%s}}]",
             type_spec(call->name)->name, type_spec(call->detail)->name, call->value & SCENE_CHILD ? "parent: a," : "",
             call->value & SCENE_HUNTER ? "Hunts: a, " : "", call->value & SCENE_RIDER ? "Rides: a" : "");
    uint32_t number = driver->scene_count + 1;
    driver->litter = (Litter){.request = request};
    HasaScene scene = hasa_scene_open_memory(driver->world, "room", text, strlen(text));
    if (scene.number)
        announce_litter(driver, (HasaEntity){0});
    driver->litter.request = NULL;
    if (scene.number && scene.number != driver->scenes[number].number)
        disagree("hasa_scene_named does not give the latest scene", 0);
    return scene.number ? number : 0;
}
