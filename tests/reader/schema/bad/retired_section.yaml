retired: [globals.weight, fields.mass]
globals: {weight: int}
