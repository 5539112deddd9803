# Six more parts, which make nine.
components:
  Armour: {fields: {value: uint32_t}}
  Colour: {fields: {value: uint32_t}}
  Health: {fields: {value: uint32_t}}
  Hunger: {fields: {value: uint32_t}}
  Score: {fields: {value: uint32_t}}
  Team: {fields: {value: uint32_t}}

entities:
  Large:
    abstract: true
    extends: Creature
    parts: {armour: Armour, colour: Colour, health: Health, hunger: Hunger, score: Score, team: Team}
