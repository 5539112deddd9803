globals:
  spawn: {type: entity_type, default: Ship}
entities:
  Ship: {abstract: true}
