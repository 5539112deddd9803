globals:
  worst: {type: condition, default: wett}
components:
  Cure: {fields: {ends: {type: condition, default: wet}, more: {type: condition, list: true}}}
entities:
  Duck: {conditions: [wet, cold], parts: {cure: Cure}}
  Ship:
    states: [cold]
    conditions: [burning]
    parts:
      cure: {type: Cure, set: {more: [burning, none, cold]}}
  Rock: {parts: {cure: Cure}}
