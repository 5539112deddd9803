# Every feature that the runtime has, in few types. catalog.c restates this file by hand.
hasa: 1

types:
  DriverPointer: {c: struct Driver *}
  Effect: {one_of: {damage: int, summon: entity, chain: Weapon}}

data:
  Weapon:
    fields: {range: int}
    entries:
      rifle: {range: 1}
      sniper: {extends: rifle, range: 2}

globals:
  driver: DriverPointer
  tally: int
  label: {type: text, default: bag}
  stack: {type: int, buffer: true}
  replaced: {type: bool, doc: "Set just before a restore, so that hooks can tell old contents from new."}
common: {mark: {type: int, default: 1}}
props: {code: int}

interfaces:
  Ticking:
    methods:
      tick: {args: {amount: int}}
      age: {args: {amount: int}, order: birth}
  Asking:
    methods:
      ask: {returns: int, default: -1}
      total: {returns: int, default: -1, combine: sum}

components:
  Base:
    implements: [Ticking, Asking]
    hooks: [create, destroy, activate, deactivate]
    fields: {value: {type: int, default: 10}}
  Derived:
    extends: Base
    overrides: [tick, age]
    hooks: [create, destroy, activate, deactivate]
    fields: {ballast: {type: double, default: 0.5}}
  Linker:
    implements: [Ticking]
    hooks: [create, destroy, activate, deactivate]
    fields: {value: {type: int, default: 20}}
    links:
      peer: {type: Base, optional: true}
  Needy:
    implements: [Ticking, Asking]
    hooks: [activate, deactivate, destroy]
    sets_states: [spent]
    fields: {value: {type: int, default: 30}}
    links:
      anchor: Plain
  Plain:
    implements: [Ticking]
    props: {grade: {type: int, default: 1}}
    fields: {value: {type: int, default: 40}}
  Bell:
    implements: [Ticking]
    hooks: [create, destroy, activate, deactivate]
  Sack: # every kind of value, in the one component with hooks that can stay through a restore
    implements: [Ticking]
    hooks: [create, destroy, activate, deactivate, restore]
    props: {grade: {type: int, default: 1}}
    fields:
      value: {type: int, default: 50}
      label: {type: text, default: bag}
      stack: {type: int, buffer: true}
      threat: {type: int, map: entity}
      effect: Effect
      weapon: Weapon
      note: string
      pal: entity
      cache: {type: int, local: true, default: 7}
  Pelt: {} # what relations ask for, since no slot may hold that
  Ink: # a container that no hook looks after
    fields: {label: {type: text, default: bag}}
  Tag: {}

entities:
  Husk:
    props: {code: 100}
  Dust:
    props: {code: 101}
    parts:
      anchor: Plain
  Mote:
    props: {code: 102}
    states: [calm, busy]
    conditions: [wet]
    parts:
      anchor: {type: Plain, keep: true, set: {value: 41, grade: 2}}
      spare: {type: Plain, active_in: busy}
      tag: {type: Tag, when: wet, keep: true}
      pelt: Pelt
  Spark:
    props: {code: 103}
    states: [calm, busy, spent]
    initial: busy
    parts:
      anchor: {type: Plain, inactive_in: spent}
      tag: {type: Tag, active_in: calm}
  Pod:
    props: {code: 104}
    parts:
      tool: {slot: Plain, keep: true}
    children:
      left: Dust
      right: Mote
  Wisp: # hooks, but none for create: the generator compiles its whole life
    props: {code: 110}
    states: [calm, busy, spent]
    parts:
      needy: {type: Needy, inactive_in: spent, keep: true}
      anchor: {type: Plain, keep: true}
      spare: {type: Needy, active_in: busy}
      core: {type: Needy, inactive_in: calm}
      tool: {slot: Plain, type: Plain}
      linker: Needy
  Ghost: # Wisp's components and masks, under other names
    props: {code: 111}
    states: [busy, idle, spent]
    transitions: {busy: [idle, spent], idle: spent, spent: busy}
    parts:
      core: {type: Needy, inactive_in: spent, set: {value: 31}}
      anchor: Plain
      needy: {type: Needy, active_in: idle, keep: true}
      spare: {type: Needy, inactive_in: busy}
      peer: {slot: Plain, type: Plain, set: {value: 42, grade: 3}}
      bell: Needy
  Chime:
    props: {code: 109}
    parts:
      bell: {type: Bell, keep: true}
  Cub:
    props: {code: 105}
    states: [calm, idle]
    parts:
      core: {type: Base, keep: true}
      spare: {type: Base, active_in: idle, set: {value: 11}}
      linker: {type: Linker, keep: true, link: {peer: spare}}
    children:
      left: Dust
  Beast:
    props: {code: 106}
    common: {mark: 2}
    states: [calm, busy, spent]
    conditions: [wet, hot]
    parts:
      core: {type: Derived, keep: true}
      anchor: {type: Plain, keep: true}
      linker: {type: Linker, keep: true, unless: hot}
      peer: {slot: Base, type: Base, inactive_in: spent, set: {value: 12}}
      tool: {slot: Ticking, keep: true}
      bell: {type: Bell, when: wet, keep: true}
      spare: {type: Base, enabled: false, keep: true}
      tag: {type: Tag, active_in: busy}
      needy: {type: Needy, active_in: calm, when: hot}
      pelt: Pelt
  Robot:
    props: {code: 107}
    states: [busy, spent, idle]
    transitions: {busy: [spent, idle], idle: busy}
    conditions: [hot]
    parts:
      tool: {slot: Ticking, type: Linker, keep: true, active_in: [busy, idle]}
      core: {slot: Base, type: Derived, keep: true, unless: hot}
      needy: {type: Needy, active_in: busy}
      anchor: Plain
    children:
      left: Cub
  Queen:
    props: {code: 108}
    states: [calm, spent]
    conditions: [wet, hot]
    parts:
      bell: {type: Bell, when: hot, unless: wet}
      tool: {slot: Ticking, type: Plain, enabled: false}
      tag: {slot: Tag, type: Tag, keep: true}
    children:
      left: Cub
      right: {type: Beast, common: {mark: 7}}
  Tent:
    props: {code: 112}
    states: [calm, busy]
    conditions: [wet]
    parts:
      core: {type: Sack, keep: true, active_in: calm}
      anchor: Plain
      tag: Tag
      spare: {type: Sack, when: wet, set: {grade: 4}}
      tool: {slot: Ticking, type: Sack, keep: true, set: {grade: 5}}
      pelt: Pelt
  Pack:
    props: {code: 113}
    states: [calm, busy, spent]
    conditions: [wet, hot]
    parts:
      core: {type: Sack, keep: true, unless: hot, set: {value: 51, grade: 6}}
      anchor: {type: Plain, keep: true}
      bell: {type: Bell, when: {any: [wet, hot]}}
      tag: Tag
      tool: {slot: Ticking, keep: true}
      pelt: Pelt
    children:
      left: {type: Tent, state: busy, parts: {core: {set: {value: 55}}, anchor: {enabled: false}}}
  Quill:
    props: {code: 115}
    parts:
      anchor: {type: Plain, keep: true}
      tag: {type: Ink, keep: true}

relations:
  Hunts: {from: Pelt, to: Pelt, grants: wet}
  Rides: {to: Pelt, if_lost: destroy}

events:
  Ping: {fields: {note: string}}

queries:
  Bare: {all: [Plain], none: [Tag]}
  Pairs: {all: [Base, Linker]}
  Quiet: {all: [Ticking], none: [Asking]}
  Either: {any: [Base, Needy], optional: [Plain]}
  Calm: {all: [Plain], states: [calm, idle], spans: true}
