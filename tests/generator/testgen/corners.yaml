# Names that cmocka and the suite also use, and shapes of schema at the edge of what is accepted.
prefix: unit
types:
  TestFunctionType: {enum: [setup, test]}
  Test: {flags: [function_type_teardown]}
  Nothing: {fields: {}}
  Flagged: {fields: {on: bool, next: {type: Flagged, list: true}}}
  Pointer: {c: struct Unknown *}
  Stamp: {c: struct timespec, header: time.h, local: true}
  Quotient: {c: div_t, header: stdlib.h, fields: {quot: {type: int, default: 4}, rem: int}}
globals: {pointer: Pointer, nothing: Nothing, nothings: {type: Nothing, list: true, default: [{}]}, tiles: {type: uint8_t, array: 1000000, default: [1, 1, 2]}}
common: {stamp: Stamp, quotient: Quotient}
interfaces:
  Silent: {}
  Unused:
    methods:
      ask: {returns: string, default: "a \"b\" */"}
  Odd:
    methods:
      fail: {args: {mock: bool, skip: Flagged, route: {type: int, list: true}, given: {type: string, array: 2}}}
      skip: {returns: Stamp, args: {result: Stamp, answer: {type: Pointer, pass: in}, test: {type: int, array: 3, pass: out}}}
      stop: {returns: entity, args: {self: {type: string, pass: out}, free: {type: int, list: true, pass: in}}}
      mock: {returns: double, default: -.inf}
      check: {returns: Nothing, args: {nothing: Nothing}}
      divide: {returns: Quotient, args: {on: {type: bool, array: 2}, who: entity}}
      spread: {parallel: true, args: {by: Quotient}}
components:
  Result: {implements: [Odd, Silent]}
  Marker: {hooks: [create, destroy]}
  Pointing: {links: {marker: Marker}}
  Heir: {extends: Pointing, hooks: create, fields: {stamp: Stamp, on: bool}}
  Loose: {implements: Odd, sets_states: island, fields: {nothing: Nothing}}
entities:
  Base: {abstract: true, states: [start, end, island], transitions: {start: end}}
  Stranded:
    extends: Base
    initial: end
    conditions: [spare]
    parts:
      marker: {type: Marker, active_in: island}
      never: {type: Result, active_in: []}
      heir: {type: Heir, keep: true}
      plug: {slot: Odd, type: Result, enabled: false, when: spare, active_in: island}
      hole: {slot: Pointing, keep: true}
  Clan: {children: {elder: Stranded, younger: Stranded}}
  Nation: {children: {first: Clan, second: Clan}, parts: {plug: {slot: Odd}}}
