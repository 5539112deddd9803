# The swarm's four types. The file that imports this one says what a Species is.
import: creatures.yaml

entities:
  Ant: {extends: Species}
  Bee: {extends: Species}
  Fly: {extends: Species}
  Wasp: {extends: Species}
