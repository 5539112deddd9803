components:
  Map: {fields: {cells: {type: uint8_t, array: 600000}}}
entities:
  World: {parts: {above: Map, below: Map}}
  Moon: {extends: World}
