prefix: store
types:
  Stack: {fields: {item: uint32_t, count: uint32_t}}
components:
  Bag:
    fields:
      stacks: {type: Stack, buffer: true}
entities:
  Porter:
    parts: {bag: Bag}
