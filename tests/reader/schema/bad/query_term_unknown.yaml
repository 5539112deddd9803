components: {Living: {}}
queries:
  Targets: {all: [Livign]}
