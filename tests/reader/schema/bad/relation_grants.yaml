components: {Hunter: {}}
entities:
  Wolf: {conditions: hunting, parts: {mind: Hunter}}
  Fox: {parts: {mind: Hunter}}
relations:
  Hunts: {from: Hunter, grants: hunting, if_lost: keep}
