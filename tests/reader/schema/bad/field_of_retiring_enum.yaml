types:
  Item: {enum: [crown, apple], retired: stick}
  Hand: {fields: {item: Item}}
common:
  left: Hand
