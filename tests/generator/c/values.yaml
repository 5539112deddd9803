# Values that are hard to spell. literals_test.c compiles them, and values_check.inc reads them back.
prefix: v
types:
  Team: {enum: {low: -2147483648, zero: 0, high: 2147483647}}
  Layers: {flags: [wall, ship, bullet]}
  Vec2: {fields: {x: float, y: float}}
  Box: {fields: {corner: Vec2, size: Vec2}}
  Handle: {c: void *}
  Blob: {c: Blob, local: true}
  Sealed: {fields: {blob: Blob}}
  Mixed: {fields: {blob: Blob, handles: {type: Handle, array: 2}, who: entity}}
  Named: {fields: {name: string, weight: {type: int, default: 7}}}
  Row: {fields: {cells: {type: Named, array: 3}}}
  Clip: {fields: {frames: {type: uint16_t, list: true}}}

components:
  Numbers:
    doc: "Ends */ and opens /* a comment, \u202E turns text, and ends lines in \\\nand in ??/\n??/ and *??/\n/ too \\"
    fields:
      i8: {type: int8_t, default: -128}
      i32: {type: int32_t, default: -2147483648}
      i64: {type: int64_t, array: 3, default: [-9223372036854775808, 9223372036854775807, -2147483649]}
      u32: {type: uint32_t, default: 4294967295}
      u64: {type: uint64_t, default: 18446744073709551615}
      f: {type: float, array: 8, default: [0.1, -0.0, .inf, -.inf, 1e-45, 3.4028235e38, 16777216, 40]}
      d: {type: double, array: 6, default: [0.1, -0.0, -.inf, 5e-324, 1.7976931348623157e308, 1e21]}
  Names:
    fields:
      team: Team
      layers: {type: Layers, default: [wall, bullet]}
      mood: {type: state, default: dying}
      moods: {type: state, array: 2, default: [none, dying]}
      limb: {type: part, default: names}
      kind: {type: entity_type, default: Thing}
      flag: {type: bool, default: true}
  Texts:
    fields:
      empty: string
      odd: {type: string, default: "??! ???/ \x01a \x011 \"\\ \u202E caf\u00E9 */"}
      words: {type: string, list: true, default: [a, ""]}
  Nested:
    fields:
      rows: {type: Row, array: 2, default: [{cells: [{name: a}]}]}
      boxes: {type: Box, array: 3, default: [{}, {size: [0, 2]}]}
      gaps: {type: Box, list: true, default: [{}, {corner: [1]}, {}]}
      blanks: {type: Box, list: true, default: [{}, {}]}
      seals: {type: Sealed, list: true, default: [{}]}
      clips: {type: Clip, list: true, default: [{frames: [1, 2]}, {frames: [0]}, {frames: [1, 2]}, {frames: [0, 0]}]}
  Zeros: {fields: {box: Box, mixed: Mixed}}
  ZeroList: {fields: {handles: {type: Handle, list: true}}}
  ZeroArray: {fields: {boxes: {type: Box, array: 2}}}
  ZeroMixed: {fields: {mixed: Mixed}}
  ZeroHeir: {extends: Zeros}
  ZeroLinked: {fields: {blob: Blob}, links: {zeros: {type: Zeros, optional: true}}}
  Tag: {}
  Base: {extends: Tag, fields: {speed: {type: float, default: 1}}}
  Middle: {extends: Base}
  Heir: {extends: Middle, fields: {period: {type: int, default: 2}}}

entities:
  Thing: {states: [alive, dying], parts: {names: Names}}
