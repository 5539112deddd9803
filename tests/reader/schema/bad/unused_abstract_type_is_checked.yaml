components:
  Living: {fields: {hp: int}}
entities:
  Unused:
    abstract: true
    colour: red
    parts:
      living: {type: Living, enabeld: false, set: {hp: many}, link: {friend: other}}
