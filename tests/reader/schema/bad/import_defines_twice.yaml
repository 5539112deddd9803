import: imported/shared.yaml
components:
  Vec2: {}
common: {pos: float}
