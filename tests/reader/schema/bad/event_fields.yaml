events:
  Hit: {fields: {label: text}}
