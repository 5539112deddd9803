entities:
  Tank: {children: {gun: Gun}}
  Gun: {children: {shell: Shell}}
  Shell: {extends: Tank}
