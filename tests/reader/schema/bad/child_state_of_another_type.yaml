common: {next: state}
entities:
  Gun: {states: [loaded]}
  Tank: {states: [parked], children: {gun: {type: Gun, common: {next: parked}}}}
