types:
  Shake: {fields: {amount: {type: float, local: true}}}
  Sprite: {c: struct Sprite *}
  Look: {one_of: {sprite: Sprite, plain: {type: int, local: true}}}
globals:
  shakes: {type: Shake, buffer: true}
props:
  speed: {type: float, local: true}
