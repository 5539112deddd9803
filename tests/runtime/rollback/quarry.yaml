entities: {Rock: {}}
