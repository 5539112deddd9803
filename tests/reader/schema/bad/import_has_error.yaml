import: [imported/faulty.yaml, ./imported/../imported/faulty.yaml]
