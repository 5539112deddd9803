globals:
  a: {type: state, default: dyign}
  b: {type: part, default: gnu}
  c: {type: entity_type, default: Shipp}
components: {Gun: {}}
entities:
  Ship: {states: [dying], parts: {gun: Gun}}
