import: parts/living.yaml

entities:
  Hero:
    parts: {living: Living}
