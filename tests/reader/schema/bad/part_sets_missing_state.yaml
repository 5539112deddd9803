components:
  Living: {sets_states: dying}
  Undead: {extends: Living}
entities:
  Ghost: {states: [alive], parts: {living: Undead}}
  Wraith: {extends: Ghost}
