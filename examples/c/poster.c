// Writes a PNG of your words with a transparent background: poster EFFECT TEXT OUT.png
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <wordmatter/wordmatter.h>

enum { width = 960, height = 540 };

static void check(wordmatter_status status) {
    if (status == WORDMATTER_OK) return;
    fprintf(stderr, "%s\n", wordmatter_error());
    exit(1);
}

int main(int count, char** arguments) {
    if (count != 4) {
        fprintf(stderr, "Usage: poster EFFECT TEXT OUT.png\n");
        return 2;
    }
    const wordmatter_desc desc = {
        .struct_size = sizeof desc,
        .effect = arguments[1],
        .text = (const char*[]){arguments[2]},
        .text_count = 1,
        .background = "transparent",
        .width = width,
        .height = height,
    };
    static unsigned char rgba[width * height * 4];
    const wordmatter_pixels pixels = {.struct_size = sizeof pixels, .data = rgba, .bytes = sizeof rgba};

    wordmatter_player* player;
    check(wordmatter_create(&desc, &player));
    check(wordmatter_seek_poster(player, 0));
    check(wordmatter_draw(player, &pixels));
    wordmatter_destroy(player);

    png_image image = {.version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    if (png_image_write_to_file(&image, arguments[3], 0, rgba, 0, NULL)) return 0;
    fprintf(stderr, "%s: %s\n", arguments[3], image.message);
    return 1;
}
