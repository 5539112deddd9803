/* A library's array type, for shapes.yaml. */
typedef float Rgb[3];
