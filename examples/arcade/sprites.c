#include "app.h"

#include <string.h>

/* A frame is the left half of a symmetric picture: rows of letters for colours, each row followed by a space. */
typedef struct Sprite {
    const char *name;
    uint32_t colors[6];
    const char *frames[2];
} Sprite;

static const Sprite sprites[] = {
    {"player",
     {0xe8f1ff, 0x3f8cff, 0x1f3f8f, 0x7df3ff, 0xffb13b},
     {".......a .......a ......aa ......ad ......ad ..b..caa ..a..baa ..a.bbaa .cabbbab cbbbbbab bbbcbbaa "
      "bc..cbcc ......e. ........ ",
      ".......a .......a ......aa ......ad ......ad ..b..caa ..a..baa ..a.bbaa .cabbbab cbbbbbab bbbcbbaa "
      "bc..cbcc .....eee ......e. "}},
    {"monster",
     {0x7be04a, 0x3c9a35, 0xffffff, 0x2a1030, 0xff5470},
     {".c...... .cc..aaa ..caaaaa ..aaaaaa .aacccaa .aacdcaa .aaaaaaa baadcdcd baaddddd b.addeee b.aacdcd "
      "..baaaaa ..bb..bb .bbb.... ",
      ".c...... .cc..aaa b.caaaaa b.aaaaaa baacccaa baaccdaa .aaaaaaa .aaaaaaa .aadcdcd ..acdcdc ..aaaaaa "
      "..baaaaa ...bb.bb ...bbb.. "}},
    {"alien",
     {0x4fe3b5, 0x1f9a80, 0xffffff, 0x14263a},
     {"...aaa ..aaaa .aaaaa aaccaa aacdaa aaaaaa .bbbbb .b.b.. b..b.. b...b. ",
      "...aaa ..aaaa .aaaaa aaccaa aadcaa aaaaaa .bbbbb .b..b. .b..b. ..b.b. "}},
    {"zigzag",
     {0xff6ad5, 0xa6339b, 0xfff27a, 0x2b1038},
     {"b...b. bb..aa bbbaaa bbaacc .baacd ..aacc ..aaaa ...aaa ...a.. ..a... ",
      "....b. ....aa ...aaa .baacc bbaacd bbaacc bbaaaa b..aaa ...a.. ....a. "}},
    {"turret",
     {0x8d97b5, 0x4a5273, 0x262b45, 0xff4d4d, 0xffd0a0},
     {"....bbbb ..bbaaaa .baaaaaa .baabbbb baabcccc baabccdd baabcddd baabcdde baabcddd baabccdd baabcccc "
      ".baabbca .baaaaca ..bbaaca ....bbca ......ca ",
      "....bbbb ..bbaaaa .baaaaaa .baabbbb baabcccc baabccdd baabcdde baabcdee baabcdde baabccdd baabcccc "
      ".baabbca .baaaaca ..bbaaca ....bbca ......ca "}},
    {"pod",
     {0xa68bff, 0x6247c9, 0x33256e, 0xffd84d},
     {"...aaa .aaaaa aabbbb abbdbb abbbbb bbbbbb cbbbbb ccbbbb c.cccc c...cc ",
      "...aaa .aaaaa aabbbb abbbbd abbbbb bbbbbb cbbbbb ccbbbb c.cccc c...cc "}},
    {"mothership",
     {0xa68bff, 0x6247c9, 0x33256e, 0xffd84d, 0x7df3ff, 0x2f9fd0},
     {"............eeee ..........eeeeee .........feeeeee ........fffeeeee .....aaaaaffffff "
      "..aaaaaaaaaaaaaa aaaabbbbbbbbbbbb bbbbbbbbbbbbbbbb bddbbccbbddbbccb bbbbbbbbbbbbbbbb "
      "ccccbbbbbbbbbbbb ...ccccccccccccc ......cc...cccdd ......c......ccd ",
      "............eeee ..........eeeeee .........feeeeee ........fffeeeee .....aaaaaffffff "
      "..aaaaaaaaaaaaaa aaaabbbbbbbbbbbb bbbbbbbbbbbbbbbb bccbbddbbccbbddb bbbbbbbbbbbbbbbb "
      "ccccbbbbbbbbbbbb ...ccccccccccccc ......cc...ccccd ......c......ccc "}},
    {"potion",
     {0xd8ecff, 0x7be04a, 0x3c9a35, 0xb9793f},
     {"...dd ...dd ...a. ...a. ..a.. .abbb abbab abbbb acbbb .accc ..aaa "}},
    {"bullet", {0xffffff, 0x7df3ff, 0x3f8cff}, {"a a b b c c "}},
    {"bolt", {0xff4d4d, 0xffe9b0}, {".aa aab abb aab .aa "}},
};

static const Sprite *sprite_named(const char *name)
{
    static const Sprite missing = {"", {0xff00ff}, {"a "}};
    for (size_t i = 0; i < sizeof sprites / sizeof *sprites; i++) {
        if (strcmp(sprites[i].name, name) == 0)
            return &sprites[i];
    }
    return &missing;
}

void sprite_draw(Canvas *canvas, const char *texture, uint16_t frame, Point center, Point size, float light)
{
    const Sprite *sprite = sprite_named(texture);
    const char *dots = sprite->frames[frame % 2] ? sprite->frames[frame % 2] : sprite->frames[0];
    size_t columns = strcspn(dots, " ");
    size_t rows = strlen(dots) / (columns + 1);
    Point dot = {size.x / 2 / (float)columns, size.y / (float)rows};
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            char letter = dots[row * (columns + 1) + column];
            if (letter == '.')
                continue;
            Color color = shaded(rgb(sprite->colors[letter - 'a']), light);
            float out = (float)(columns - column) * dot.x;
            float y = center.y - size.y / 2 + (float)row * dot.y;
            canvas_rect(canvas, center.x - out, y, dot.x, dot.y, color);
            canvas_rect(canvas, center.x + out - dot.x, y, dot.x, dot.y, color);
        }
    }
}

void explosion_draw(Canvas *canvas, uint16_t frame, Point center, float radius)
{
    static const uint32_t heat[] = {0xffffff, 0xffe45c, 0xff9a3b, 0xd9433b, 0x7a2f45};
    float age = (float)(frame % 4 + 1) / 4;
    canvas_disc(canvas, center, radius * (0.5F + age * 0.6F), faded(rgb(0xffb13b), 0.7F * (1 - age)));
    uint32_t seed = 7;
    for (int spark = 0; spark < 28; spark++) {
        float angle = random_between(&seed, 0, FULL_TURN);
        float reach = random_between(&seed, 0.3F, 1.7F) * radius * age;
        float side = radius * 0.3F * (1.3F - age);
        canvas_rect(canvas, center.x + reach * cosf(angle) - side / 2, center.y + reach * sinf(angle) - side / 2, side,
                    side, rgb(heat[frame % 4 + spark % 2]));
    }
}
