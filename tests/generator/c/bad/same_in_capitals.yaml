types:
  MAX: {fields: {x: int}}
  Max: {fields: {x: int}}
components:
  MAx: {}
