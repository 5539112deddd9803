# The swarm with nine parts to a type.
import: [species.yaml, extras.yaml]

entities:
  Species: {abstract: true, extends: Large}
