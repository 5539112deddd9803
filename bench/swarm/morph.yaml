# A swarm in which a morph keeps two parts, drops one and adds one.
import: creatures.yaml

entities:
  Species: {abstract: true, extends: Creature, parts: {mover: {keep: true}, timer: {keep: true}}}
  Ant: {extends: Species}
  Bee: {extends: Species, parts: {brain: {type: Grazer}}}
  Fly: {extends: Species}
  Wasp: {extends: Species, parts: {brain: {type: Grazer}}}
