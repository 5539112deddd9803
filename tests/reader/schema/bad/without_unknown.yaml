components: {Gun: {}}
entities:
  Ship: {parts: {gun: Gun}}
  Wreck: {extends: Ship, without: gnu}
