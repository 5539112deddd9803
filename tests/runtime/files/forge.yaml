# Entries and types that get their values in every way, for mods to combine and change.
types:
  Metal: {enum: {iron: 3, gold: 0}}
  Marks: {flags: [hot, sharp]}
  Size: {fields: {w: {type: int, default: 1}, h: float}}
  Need: {fields: {count: {type: int, required: true}, size: {type: Size, required: true}}}
  Effect: {one_of: {burn: {type: int, default: 2}, need: Need, size: Size}}
  Pair: {c: pair, as: float, array: 2}

data:
  Blade:
    fields:
      cost: {type: int, default: 5}
      edge: {type: float, required: true}
      name: string
      metal: Metal
      marks: Marks
      size: {type: Size, default: {h: 2}}
      steps: {type: Metal, array: 3}
      sizes: {type: Size, array: 2}
      grip: Pair
      effect: Effect
      needs: {type: Need, list: true}
      fits: {type: Size, map: Metal, default: {iron: {w: 4}}}
      beats: {type: int, map: Blade}
      wielder: entity_type
    entries:
      cheap: {abstract: true, cost: 1, size: {w: 2}, fits: {gold: {h: 1}}, marks: hot}
      dear: {abstract: true, cost: 9, size: {w: 3}, fits: {gold: {h: 2}}, marks: sharp}
      plain: {edge: 0}
      same: {edge: 0, cost: 5, name: "", metal: iron, marks: [], size: [1, 2], steps: [iron], sizes: [{w: 1}], grip: [0], effect: burn, needs: [], fits: {iron: {w: 4}}, beats: {}, wielder: none}
      settled: {extends: [cheap, dear], edge: 0, cost: 5, size: {w: 1}, fits: {gold: {h: 0}}, marks: []}
      dropped: {extends: [cheap, dear], edge: 0, cost: 1, size: {w: 2}, fits: {remove: gold}, marks: hot}
      knife: {extends: cheap, edge: 1, name: Knife, steps: [gold], beats: {plain: 1}}
      dagger: {extends: knife, cost: 5, steps: [gold, iron], beats: {knife: 1}}
      sword: {extends: dear, edge: -0.0, metal: gold, effect: {size: {h: 1}}, wielder: Smith}
      axe: {edge: 1, fits: {remove: iron}, sizes: [{h: 1}], grip: [0, 1], needs: [{count: 0, size: {w: 1}}]}
      pick: {edge: 0, fits: {iron: {h: 3}, gold: {w: 1}}, effect: {burn: 3}, size: {h: 0}}

components:
  Arm: {props: {reach: {type: int, required: true}}, fields: {effect: Effect, then: state, blade: Blade}}

entities:
  Worker: {abstract: true, parts: {arm: {type: Arm, set: {reach: 0}}}}
  Smith: {extends: Worker, states: [idle, busy]}
  Forge: {states: lit, children: {smith: {type: Smith, parts: {arm: {set: {then: busy}}}}}}
