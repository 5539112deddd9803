# Every kind of value, and every place that a factory takes one from.
prefix: kit

types:
  Team: {enum: {red: 4, blue: -2}}
  Layers: {flags: {wall: 1, ship: 2, top: 0x80000000}}
  Vec2: {fields: {x: float, y: {type: float, default: 2}}}
  Route: {fields: {name: string, stops: {type: Vec2, list: true}}}
  Point: {c: Point, header: runtime/core/foreign.h, fields: {x: double, y: double}}
  Lanes: {c: Lanes, header: runtime/core/foreign.h, local: true}
  Line: {c: Line, header: runtime/core/foreign.h, local: true}
  Handle: {c: void *}

globals: {odd: bool, line: Line, title: {type: string, default: Kit}}
common: {odd: bool, lanes: Lanes, pos: Vec2}
props: {line: Line, label: string, sizes: {type: int, list: true}}

interfaces:
  Mapping:
    methods:
      map:
        args: {from: {type: Vec2, pass: in}, to: {type: Vec2, pass: out}, scale: {type: float, array: 2}}
      where: {returns: Vec2, default: [7]}

components:
  Numbers:
    fields: {flag: bool, whole: int, i8: int8_t, u8: uint8_t, i16: int16_t, u16: uint16_t, i32: int32_t,
             u32: uint32_t, i64: int64_t, u64: uint64_t, single: float, wide: double, far_off: float}
  Names:
    fields: {text: string, target: entity, next: state, which: part, spawns: entity_type, team: Team, layers: Layers,
             cures: condition, causes: {type: condition, list: true}}
  Shapes:
    implements: Mapping
    fields:
      offset: {type: Vec2, default: {x: 1}}
      point: Point
      handle: Handle
      corners: {type: Vec2, array: 3}
      teams: {type: Team, list: true}
      routes: {type: Route, list: true}
  Byte: {fields: {value: uint8_t}}
  Aligned: {extends: Byte, fields: {line: Line}}

entities:
  Blank:
    parts: {numbers: Numbers, names: Names, shapes: Shapes}
  Full:
    extends: Blank
    states: [first, second]
    initial: second
    conditions: [cold, wet]
    common: {pos: [5, 6]}
    props: {label: no, sizes: [1, 2]}
    parts:
      numbers:
        set: {flag: true, whole: -3, i8: -128, u8: 255, i16: -32768, u16: 65535, i32: -2147483648, u32: 4294967295,
              i64: -9223372036854775808, u64: 18446744073709551615, single: 0.1, wide: 0.1, far_off: -.inf}
      names:
        set: {text: "a \"b\" ??! é\n", next: first, which: shapes, spawns: Blank, team: blue, layers: [ship, top],
              cures: wet, causes: [none, cold]}
      shapes:
        set:
          offset: {y: 9}
          point: [1.5, 2.5]
          corners: [[3, 4], [5]]
          teams: blue
          routes: [{name: home, stops: [[1], [2, 3]]}, {}]
  Fuller:
    extends: Full
    props: {sizes: {append: [3]}}
    parts: {shapes: {set: {offset: {x: 8}, teams: [red, red]}}}
  Strict:
    parts: {byte: Byte, aligned: {type: Aligned, keep: true}, any: {slot: Byte, type: Byte}}
