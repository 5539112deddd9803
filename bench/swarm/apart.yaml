# The swarm under another prefix, for a generated file that is compiled by itself.
import: swarm.yaml
