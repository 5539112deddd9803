prefix: game
types:
  Self: {fields: {x: int}}
  ShipDef: {fields: {x: int}}
  IntList: {fields: {xs: {type: int, list: true}}}
  State: {enum: [alive]}
interfaces:
  Moving:
    methods: {move: {}, move_all: {}}
components:
  WorldPos: {}
entities:
  Ship: {states: [alive]}
