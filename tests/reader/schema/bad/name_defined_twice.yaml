components:
  Ship: {}
entities:
  Ship: {}
  Alien: {extends: Ship}
