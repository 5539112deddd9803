# A method that computes for long enough to be worth a second thread.
prefix: crunch

interfaces:
  Planning:
    methods:
      plan: {parallel: true}

components:
  Planner:
    implements: Planning
    fields: {guess: uint64_t}

entities:
  Agent:
    parts: {planner: Planner}
