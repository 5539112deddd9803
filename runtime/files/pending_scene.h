/* A scene or save that has been read and checked, with its values as C memory that waits for rows. */
#ifndef HASA_YAML_CARGO_H
#define HASA_YAML_CARGO_H

#include "core/rows.h"
#include "files/job.h"
#include "files/store.h"
#include "scene/scene.h"

typedef struct CargoPart {
    void *bytes; /* NULL to leave the row's */
    HasaTrait component;
    uint8_t position;
    bool enabled;
} CargoPart;

typedef struct CargoEntity {
    HasaRow row; /* the caller's to set; none for an entity that is left out */
    HasaEntity handle;
    void *common;
    uint16_t *grants;
    CargoPart *parts;
    size_t part_count;
} CargoEntity;

/* A change to one of the world's ids. */
typedef struct CargoId {
    size_t position;
    LabelNumber label; /* 0 takes the id away */
    HasaEntity earlier;
} CargoId;

typedef struct Cargo {
    FileJob job;
    SceneSource source;
    Scene scene;
    Store store;
    CargoEntity *entities; /* per entity of the scene */
    size_t entity_count;
    void *globals; /* the file's on top of the world's, or in a load on top of the defaults */
    CargoId *ids;
    size_t id_count;
} Cargo;

/* Reads the file, and reports a failure. In any case free cargo->job.arena afterwards. */
HasaResult hasa_cargo_read(Cargo *cargo, HasaWorld *world, const char *call, SceneSource source, bool is_load);

/* These need the rows, which hold their handles and their types' defaults. None of them can fail. */

/* Puts all values, switches and references in the rows. A saved handle that no entity has stays as it is if
 * `keeps_handles`, and otherwise becomes null. */
void hasa_cargo_unload(const Cargo *cargo, bool keeps_handles);
/* After the unloading, has hasa_scene_entity answer for the file's ids, and in a load for no others. */
void hasa_cargo_publish_ids(const Cargo *cargo);
/* Undoes that. */
void hasa_cargo_withdraw_ids(const Cargo *cargo);

#endif
