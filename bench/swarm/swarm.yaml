# The swarm at its simplest.
import: species.yaml

entities:
  Species: {abstract: true, extends: Creature}
