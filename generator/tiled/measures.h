/* Puts an object's position, size, rotation and points into its entity's fields. */
#ifndef HASA_TILED_MEASURES_H
#define HASA_TILED_MEASURES_H

#include "tiled/paths.h"
#include "tiled/scene_text.h"
#include "tiled/tiled.h"

/* Reports each option whose field no entity type has, or cannot hold its measure. */
bool hasa_check_measures(Diagnostics *diagnostics, const Model *model, const ImportOptions *options);
/* It leaves out a measure whose field this entity lacks. */
void hasa_set_measures(Diagnostics *diagnostics, const PathRoot *root, const TiledMap *map, const MapObject *object,
                       const ImportOptions *options, SceneKey *entity);

#endif
