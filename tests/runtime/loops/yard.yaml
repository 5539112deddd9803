# Every way in which a query can match: fixed parts, two parts of one component, heirs, slots and tags.
common: {id: int, depth: int}
props: {rank: int}

interfaces:
  Acting:
    methods:
      act: {order: birth, args: {round: int}}
      idle: {}
      think: {parallel: true}
  Rating:
    methods:
      total: {returns: int, combine: sum, default: -1}
      scale: {returns: float, combine: product, default: 7}
      least: {returns: int, combine: min, default: 99}
      most: {returns: double, combine: max, default: 99}
      some: {returns: bool, combine: any, default: true}
      every: {returns: bool, combine: all, default: false}
      small_sum: {returns: uint8_t, combine: sum}
      small_product: {returns: int8_t, combine: product}
      large_sum: {returns: int64_t, combine: sum, args: {answer: int64_t}}

components:
  Place: {fields: {x: int}}
  Speed: {fields: {v: int}, props: {limit: {type: int, default: 1}}}
  Turbo: {extends: Speed, fields: {boost: double}}
  Mass: {fields: {kilograms: int}}
  Paint: {fields: {colour: int}}
  Marked: {}
  Actor: {implements: [Acting, Rating], fields: {value: int}, props: {fee: {type: int, default: 1}}}

entities:
  Thing:
    abstract: true
    states: [on, off, broken]
    parts: {place: Place}
  Rock: {extends: Thing, props: {rank: 1}}
  Cart:
    extends: Thing
    props: {rank: 2}
    parts:
      speed: {type: Speed, active_in: [on, broken], set: {limit: 20}}
      paint: {type: Paint, active_in: [on, off]}
  Ball: {extends: Thing, parts: {speed: {type: Speed, set: {limit: 30}}, mass: Mass, marked: {type: Marked, active_in: [on, off]}}}
  Twin:
    extends: Thing
    parts:
      speed: {type: Speed, active_in: [on], set: {limit: 40}}
      spare: {type: Turbo, active_in: [on, off], set: {limit: 50}}
      marked: {type: Marked, active_in: [broken]}
  Socket:
    extends: Thing
    parts:
      speed: {slot: Speed, type: Speed, set: {limit: 60}}
      paint: {slot: Paint}
  Troupe:
    states: [on, off]
    parts:
      lead: {type: Actor, active_in: [on], set: {fee: 30}}
      second: {type: Actor, active_in: [on], set: {fee: 20}}
      guest: {slot: Acting}
  Wide:
    parts: {a: Place, b: Paint, c: Marked, empty: {slot: Paint}, d: Mass, e: Paint, f: Paint, g: Paint, h: Paint, i: Turbo}
  Solo: {parts: {lead: Actor}}

queries:
  Movers: {all: [Place, Speed], spans: true}
  Fussy: {all: Place, any: [Speed, Marked], optional: Paint, none: Actor, states: [off, broken]}
  Either: {any: [Paint, Turbo, Acting]}
  Bare: {all: Place, optional: Speed, none: Paint, spans: true}
  Flagged: {all: [Place, Marked], spans: true}
  Heavy: {all: [Place, Speed, Mass, Marked], spans: true}
