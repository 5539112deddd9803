mod: m
entities:
  Gobin: {}
  Monster: {}
  Door: {extends: Goblin}
  Gun: {extends: Goblin}
  Ghost: {extends: Goblin}
