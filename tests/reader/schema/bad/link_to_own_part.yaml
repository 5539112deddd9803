components:
  Node: {links: {next: Node}}
entities:
  Chain: {parts: {node: {type: Node, link: {next: node}}}}
