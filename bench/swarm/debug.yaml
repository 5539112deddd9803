# The swarm under another prefix, for a game that is compiled without optimisation.
import: swarm.yaml
