types:
  Vec2: {fields: {x: flaot}}
common:
  pos: {type: Vec3, default: [1, 2]}
entities:
  Ship: {common: {pos: [3, 4]}}
