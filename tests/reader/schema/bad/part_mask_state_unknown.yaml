components: {Tag: {}}
entities:
  Ship: {abstract: true, states: [alive, dying], parts: {tag: {type: Tag, active_in: [alvie]}}}
  Alien: {extends: Ship}
  Player: {extends: Ship}
