entities:
  Tank: {children: {gun: {common: {}}}}
