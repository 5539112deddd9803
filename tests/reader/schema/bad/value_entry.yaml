data:
  Weapon: {fields: {next: Weapon}, entries: {base: {abstract: true}, rifle: {next: base}, bow: {next: rifel}}}
