prefix: quiet
import: quiet_types.yaml
