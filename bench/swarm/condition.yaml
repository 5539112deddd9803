# The swarm with a condition, which each switch of a mover has to test.
import: species.yaml

entities:
  Species: {abstract: true, extends: Creature, conditions: [stunned], parts: {mover: {unless: stunned}}}
