# The swarm as a game would have it: nine parts, a condition, and a director whose method makes every change.
import: [species.yaml, extras.yaml]

interfaces:
  Directing:
    methods: {direct: {}}

components:
  Script: {implements: Directing}

entities:
  Species: {abstract: true, extends: Large, conditions: [stunned], parts: {mover: {unless: stunned}}}
  Director: {parts: {script: Script}}
