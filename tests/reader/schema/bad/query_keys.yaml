interfaces: {Moving: {}}
components: {Gun: {}}
entities: {Ship: {states: [alive]}}
queries:
  A: {all: Gun, optional: [Gun, Moving], states: alvie}
