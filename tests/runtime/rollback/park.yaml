# Everything that a snapshot, the hash, reflection or tuning has to deal with.
prefix: park
import: park_types.yaml
retired: [Dodo]

globals:
  day: {type: int, default: 1}
  motto: {type: string, default: Mind the geese}
  keeper: entity
  office: Badge
  device: Token
common: {at: Point}
props:
  width: {type: int, default: 8}
  texture: string

interfaces:
  Moving:
    methods:
      move: {args: {dt: float}}

components:
  Walker:
    implements: Moving
    fields:
      speed: {type: float, default: 1.5, min: 0, max: 10, doc: Metres a second., was: pace}
  Runner:
    extends: Walker
    fields: {burst: {type: double, default: 0.1}}
    links: {heart: {type: Heart, optional: true}}
  Heart:
    doc: Owns a token.
    was: Pump
    retired: valves
    hooks: [create, destroy, activate, deactivate]
    fields:
      beats: {type: int, default: 60}
      token: Token
  Lungs:
    links: {heart: Heart}
  Tame: {}
  Notes:
    fields:
      tiny: {type: int8_t, default: -3}
      large: {type: uint64_t, default: 18446744073709551615}
      seen: bool
      mood: {type: Mood, default: calm}
      layers: {type: Layers, default: [land, air]}
      name: {type: string, default: nobody}
      friend_of: entity
      then: state
      dreads: condition
      favourite: part
      prey: entity_type
      scores: {type: int16_t, array: 3, default: [1, 2, 3]}
      route: {type: Stop, list: true, default: [{at: [1, 2], name: pond}]}
      badges: {type: Badge, array: 2}

entities:
  Animal:
    abstract: true
    states: [awake, resting: {was: asleep, doc: Lies still.}]
    conditions: [wet: {was: damp}, hungry]
    parts:
      heart: Heart
      legs: {slot: Moving, type: Walker, active_in: awake, unless: wet, keep: true, doc: How it gets about., was: feet}
  Goose:
    extends: Animal
    doc: A nuisance.
    was: Gander
    retired: beak
    props: {width: 16, texture: goose.png}
    parts:
      lungs: Lungs
      notes: {type: Notes, set: {name: Gus}}
  Fox:
    extends: Animal
    parts:
      legs: {type: Runner, set: {speed: 4}}
      tame: {type: Tame, enabled: false}
  Nest:
    children:
      hen: {type: Goose, common: {at: [3, 4]}, doc: Sits on it.}
      egg: Ball
  Ball:
    states: [awake, resting]
    parts:
      legs: {slot: Moving, type: Walker, active_in: awake}
