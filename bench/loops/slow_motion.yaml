# The bodies under another prefix, for a game that is compiled without optimisation.
import: motion.yaml
