types:
  Row: {fields: {cells: {type: double, array: 100000}}}
globals:
  grid: {type: Row, array: 100000}
