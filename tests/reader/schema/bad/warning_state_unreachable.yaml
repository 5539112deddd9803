entities:
  Tank: {states: [parked, driving, wrecked], transitions: {parked: driving, wrecked: parked}}
  Heir: {extends: Tank}
