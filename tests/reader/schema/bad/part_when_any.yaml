components: {Tag: {}}
entities:
  Ship:
    conditions: [a]
    parts:
      one: {type: Tag, when: {any: []}}
      two: {type: Tag, when: {any: [a]}, unless: a}
