# Fields that allow only some names.
types:
  Drop: {fields: {what: {type: entity_type, of: Shiny}, then: state, weight: double}}

interfaces: {Glowing: }

components:
  Shiny: {implements: Glowing}
  Gilded: {extends: Shiny}
  Hoard:
    fields:
      prize: {type: entity_type, of: Shiny}
      light: {type: entity_type, of: Glowing}
      spares: {type: entity_type, of: Shiny, list: true}
      trades: {type: entity_type, of: Shiny, map: entity_type}
      drops: {type: Drop, list: true}
      then: state
      fears: condition
      inflicts: {type: condition, of: any}

entities:
  Dragon: {states: [asleep, awake], conditions: hungry, parts: {hoard: Hoard}}
  Coin: {states: spinning, conditions: cursed, parts: {look: Gilded}}
  Rock: {}
