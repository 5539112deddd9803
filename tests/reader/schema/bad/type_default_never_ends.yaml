types:
  Tree: {fields: {branches: {type: Tree, list: true, default: [{}]}}}
