entities:
  Ship: {abstract: true, states: [alive], parts: {living: Living}}
  Alien:
    extends: Shpi
    without: gun
    initial: alive
    parts:
      living: {active_in: alive, set: {hp: 3}}
components:
  Living: {fields: {hp: int}}
