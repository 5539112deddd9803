components: {Hunter: {}}
entities:
  Wolf: {parts: {mind: {slot: Hunter}}}
relations:
  Hunts: {from: Hunter}
