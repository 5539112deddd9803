# The swarm with a `create` hook.
import: species.yaml

components:
  Registered: {hooks: [create]}

entities:
  Species: {abstract: true, extends: Creature, parts: {registered: Registered}}
