components:
  Node: {links: {next: Node}}
entities:
  Base: {abstract: true, parts: {node: Node}}
  Chain: {extends: Base}
  Heir: {extends: Chain}
