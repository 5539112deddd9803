types:
  Bag: {fields: {label: text, things: {type: int, buffer: true}, counts: {type: int, map: int}}}
globals:
  names: {type: text, buffer: true}
