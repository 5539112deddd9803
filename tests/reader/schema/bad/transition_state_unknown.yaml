entities:
  Tank: {states: [parked, driving], transitions: {parkd: driving, driving: [wrecked]}}
