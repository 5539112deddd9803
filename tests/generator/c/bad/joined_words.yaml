prefix: game
types:
  Team: {enum: [red_one]}
  TeamRed: {enum: [one]}
interfaces:
  Door:
    methods: {lock_open: {}}
  DoorLock:
    methods: {open: {}}
  YardOn:
    methods: {create: {}}
components:
  Yard: {hooks: [create]}
