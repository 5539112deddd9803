#include "canvas.h"

#include <SDL2/SDL_render.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

bool screenshot_save(SDL_Renderer *renderer, const char *path)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    png_image image = {.version = PNG_IMAGE_VERSION, .format = PNG_FORMAT_RGB};
    image.width = (png_uint_32)width;
    image.height = (png_uint_32)height;

    const char *failure = NULL;
    uint8_t *pixels = calloc((size_t)width * (size_t)height, 3);
    if (!pixels)
        failure = "out of memory";
    else if (SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, pixels, width * 3) != 0)
        failure = SDL_GetError();
    else if (!png_image_write_to_file(&image, path, 0, pixels, 0, NULL))
        failure = image.message;
    free(pixels);

    if (failure)
        fprintf(stderr, "cannot write the screenshot '%s': %s\n", path, failure);
    return !failure;
}
