components:
  Living: {fields: {hp: int}}
entities:
  Alien: {parts: {living: {type: Living, set: [3]}}}
