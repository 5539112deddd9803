interfaces: {Moving: {}}
components:
  Mover: {implements: [Moving, Moving]}
entities:
  Ship: {states: [alive, alive]}
types:
  Team: {enum: [red, red]}
