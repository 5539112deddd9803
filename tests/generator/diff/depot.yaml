# The old schema of diff_test.c.
prefix: depot

types:
  Colour: {enum: [red, green]}
  Marks: {flags: [red, green]}
  Size: {fields: {w: int, h: int}}
  Handle: {c: void *}

globals: {shift: int}
common: {weight: int}
props: {label: string}

interfaces:
  Driving: {}

components:
  Engine: {implements: Driving, fields: {power: int}}
  Turbo: {extends: Engine, fields: {boost: int}}
  Unused: {fields: {idle: int}}
  Paint: {fields: {coats: int, gloss: int, brush: Handle}}
  Ledger:
    fields:
      a_bool: bool
      a_int: int
      a_int8: int8_t
      a_int16: int16_t
      a_int32: int32_t
      a_int64: int64_t
      a_uint8: uint8_t
      a_uint16: uint16_t
      a_uint32: uint32_t
      a_uint64: uint64_t
      a_float: float
      a_double: double
      a_string: string
      a_entity: entity
      a_state: state
      a_condition: condition
      a_part: part
      a_type: entity_type
      a_enum: Colour
      a_flags: Marks
      a_struct: Size
      a_opaque: Handle
      a_array: {type: int, array: 2}
      a_list: {type: int, list: true}
      a_enum_array: {type: Colour, array: 2}
      a_flags_array: {type: Marks, array: 2}

entities:
  Truck:
    states: [parked, driving]
    conditions: [dirty, late]
    children: {trailer: Crate}
    parts:
      engine: {slot: Driving, type: Engine}
      paint: Paint
      trim: Paint
  Crate: {doc: No states.}
  Barrel: {doc: No states.}
  Drone: {states: [flying], conditions: lost}
  Office: {states: [parked], parts: {ledger: Ledger}}
