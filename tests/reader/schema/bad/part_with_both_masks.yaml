components: {Tag: {}}
entities:
  Ship: {states: [a, b], parts: {tag: {type: Tag, active_in: a, inactive_in: b}}}
