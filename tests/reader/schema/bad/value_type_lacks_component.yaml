components:
  Pickup: {}
common:
  drops: {type: entity_type, of: Pickup}
entities:
  Chest: {common: {drops: Chest}}
