types:
  Stack: {fields: {item: {type: string, required: true}, count: int}}
common:
  held: {type: Stack, default: {count: 2}}
