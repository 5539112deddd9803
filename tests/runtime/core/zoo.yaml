# The schema of the rule tests. fixture.c has its behaviour.
prefix: zoo

types:
  Address: {c: void *}

globals: {score: {type: int, default: 7}}
common: {id: int, x: {type: float, default: 1}}
props: {size: int}

interfaces:
  Ticking:
    methods:
      tick: {args: {amount: int}}
      read: {returns: int, default: -1}
  Hosting:
    methods:
      host: {}

components:
  Probe:
    doc: Writes each of its hooks and ticks to the trace, and checks that the hooks pair up.
    implements: Ticking
    hooks: &every_hook [create, destroy, activate, deactivate]
    fields: {value: {type: int, default: 5}, ticks: int, created: bool, active_at: Address}
  SubProbe:
    extends: Probe
    hooks: *every_hook
    overrides: read
    fields: {extra: {type: double, default: 100}}
  Heir: {extends: Probe}
  Plain:
    doc: Has no hooks, and its methods leave the world alone.
    implements: Ticking
    fields: {value: {type: int, default: 9}, ticks: int}
  Needy: {extends: Plain, links: {tag: Tag}}
  Mortal: {extends: Plain, sets_states: gone}
  Tag: {}
  Ballast: {hooks: activate}
  Filler: {}
  Lamp:
    doc: Has no create hook, which gives its entities a shorter way into the world.
    hooks: [destroy, activate, deactivate]
  Watcher:
    hooks: [create, destroy]
    fields: {seen: int}
    links: {probe: Probe, plain: {type: Plain, optional: true}}
  Host:
    doc: Runs a test's code in a method or hook.
    implements: Hosting
    hooks: activate

entities:
  # A type with many hooked parts has no compiled lifecycle, so the fallback variant fills this with Ballast.
  Base: {abstract: true}
  # One with more than eight parts keeps wider masks.
  Large:
    abstract: true
    extends: Base
    parts: {f1: Filler, f2: Filler, f3: Filler, f4: Filler, f5: Filler, f6: Filler, f7: Filler, f8: Filler}
  Solo:
    extends: Base
    parts: {a: Probe}
  Trio:
    extends: Base
    states: [idle, busy, gone]
    props: {size: 3}
    common: {x: 30}
    parts:
      a: {type: Probe, set: {value: 1}}
      b: {type: Probe, active_in: idle, set: {value: 2}}
      c: {type: Probe, active_in: busy, set: {value: 3}}
  Quad:
    extends: Large
    states: [idle, busy]
    parts:
      a: {type: Probe, active_in: idle, set: {value: 1}}
      b: {type: Probe, inactive_in: idle, set: {value: 2}}
      c: {type: Probe, active_in: idle, set: {value: 3}}
      d: {type: Probe, inactive_in: idle, set: {value: 4}}
  Nested:
    extends: Base
    parts: {a: SubProbe, b: Heir}
  Dormant:
    extends: Base
    parts: {a: {type: Probe, enabled: false}}
  Dot:
    extends: Base
    states: [idle, busy]
    parts: {plain: {type: Plain, active_in: idle}}
  Tagged:
    extends: Base
    states: [idle, busy]
    parts: {plain: Plain, tag: {type: Tag, active_in: idle}}
  Socket:
    extends: Base
    states: [idle, busy]
    parts:
      a: {type: Probe, set: {value: 1}}
      hand: {slot: Ticking, type: Probe, active_in: idle, set: {value: 2}}
      spare: {slot: Probe}
  Wired:
    extends: Base
    states: [idle, gone]
    parts:
      watcher: {type: Watcher, link: {probe: a}}
      a: {type: Probe, keep: true}
      hand: {slot: Ticking}
      tag: Tag
  Keeper:
    extends: Large
    states: [calm, busy]
    props: {size: 8}
    common: {x: 80}
    parts:
      d: {type: Probe, set: {value: 40}}
      a: {type: Probe, keep: true, set: {value: 10}}
      hand: {slot: Ticking, type: Probe, keep: true, set: {value: 20}}
  Tank:
    extends: Large
    states: [parked, driving, wrecked]
    transitions: {parked: driving, driving: [parked, wrecked]}
    conditions: [stunned, burning, wet]
    parts:
      hull: Probe
      legs: {type: Probe, active_in: driving, unless: stunned}
      flames: {type: Probe, when: burning}
      steam: {type: Probe, when: [burning, wet]}
  Torch:
    extends: Base
    conditions: burning
    parts: {flames: {type: Probe, when: burning}}
  Gun:
    extends: Base
    parts: {a: Probe}
    children: {sight: {type: Solo, common: {id: 3}}}
  Ship:
    extends: Base
    common: {id: 1}
    parts: {a: Probe}
    children:
      gun: {type: Gun, common: {id: 2}}
      flag: {type: Solo, common: {id: 4}}
  Barge:
    extends: Base
    parts: {b: Probe}
    children:
      flag: {type: Solo, common: {id: 5}}
      crate: {type: Solo, common: {id: 6}}
  Stage:
    extends: Base
    parts: {host: {type: Host, enabled: false}}
  Sign:
    extends: Base
    states: [idle, busy, gone]
    parts:
      a: Lamp
      b: {type: Lamp, active_in: idle}
      c: {type: Lamp, active_in: busy}
  Alarm:
    extends: Base
    states: [idle, busy, gone]
    conditions: [stunned, burning, wet]
    parts:
      a: {type: Probe, when: {any: [burning, wet]}, unless: stunned, inactive_in: gone}
  Convoy:
    extends: Base
    children:
      lead: {type: Ship, children: {gun: {parts: {a: {set: {value: 77}}}, children: {sight: {common: {id: 8}}}}}}
      rear:
        type: Socket
        state: busy
        common: {id: 9}
        parts: {a: {enabled: false}, hand: {type: Plain, set: {value: 33}}, spare: {type: Heir}}

queries:
  Untagged: {all: Plain, none: Tag}
  Marked: {all: [Plain, Tag]}
  Probed: {all: Probe}
  Tickers: {all: Ticking, none: Probe}
