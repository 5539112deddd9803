entities:
  Gun: {abstract: true}
  Tank: {children: {gun: Gun}}
