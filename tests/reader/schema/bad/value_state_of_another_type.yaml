types:
  Step: {fields: {then: state}}
common:
  next: state
props:
  last: {type: state, default: gone}
components:
  Timer: {fields: {then: {type: state, default: open}, steps: {type: Step, list: true}}}
entities:
  Door: {states: [open, gone]}
  Ship:
    states: [alive]
    common: {next: open}
    parts:
      timer: {type: Timer, set: {steps: [[alive], [gone]]}}
  Heir: {extends: Ship}
