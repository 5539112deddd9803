globals: {score: itn}
