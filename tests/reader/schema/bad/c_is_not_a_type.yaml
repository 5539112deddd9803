types:
  A: {c: "int; int main"}
  B: {c: const int}
  C: {c: void}
  D: {c: struct}
