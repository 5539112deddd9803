prefix: relay
import: ../snapshot/quiet_types.yaml
