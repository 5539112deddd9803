# Names that are accepted although generated code, C or a common header has a use for them too.
prefix: key
types:
  Class: {enum: [int, None, default]}
  Static: {flags: [read, write]}
  vec2: {fields: {min: float, max: float, items: {type: vec2, list: true}, count: int}}
  Kind: {one_of: {kind: int, as: Class, items: {type: string, list: true, default: [a]}, word: {type: string, default: b}}}
data:
  Id: {fields: {id: Id, of_id: {type: Kind, map: Class}}, entries: {default: {}, count: {id: default}}}
  Enum: {fields: {}}
events:
  Event: {fields: {it: int}}
relations:
  Source: {}
globals: {time: int, key_next: int, text: text, map: {type: string, map: Id}, buffer: {type: string, buffer: true, default: [a]}}
common: {index: int, common: vec2, world: entity}
props: {props: string, class_: Class}
interfaces:
  Acting:
    methods:
      stop: {args: {world: int, world_: int, entity: entity, part: part, self: int, value: int, call: int}}
      min: {returns: int, args: {result: int, vtable: int, it: int, component: int, untyped: int}}
      min_all: {args: {step: int, pass: int, arguments: int, shared: int, names: {type: string, array: 2}}}
components:
  Value: {implements: Acting, hooks: [create], props: {part: int, fits: Kind}, fields: {value: int, self: int}}
  Untyped: {extends: Value, overrides: [stop], hooks: [create], links: {entity: {type: Tag, optional: true}}}
  Arguments: {implements: Acting}
  It: {fields: {it: Static}}
  Tag: {}
entities:
  Switch:
    states: [default, "true"]
    parts: {state: Tag, entity: {slot: Acting, type: Untyped}, part: Value, def: Arguments, it: It}
  Entity: {}
  Worldly: {extends: Switch}
queries:
  Query: {all: [Value, It, Acting], none: [Tag], spans: true}
