/* Pictures of 12 by 12 dots. */
#include "app.h"

enum { DOTS = 12 };

/* Row after row. 'a' is the colour that the thing has, 'd' the same but darker, and other letters are in `palette`. */
static const char *const pictures[] = {
    [DELVE_SPRITE_HERO] = "....ssss..w. ...ssssss.w. ...sfkfks.w. ...sffffs.w. ....ffff..w. ..aaayyaayyy "
                          ".aaaaaaaa.f. .fdaaaada.b. ..dbyybd.... ...aaaa..... ...d..d..... ..bb..bb....",
    [DELVE_SPRITE_WOLF] = "............ ............ .a.a........ .aaa.......a akaaa.....aa aaaaaaaaaaa. "
                          "kwaaaaaaaad. ..daaaaaaa.. ...addddaa.. ...a.d..da.. ...a.d..da.. ............",
    [DELVE_SPRITE_RAT] = "............ ............ ............ ............ ..p......... ..aa.aaa.... "
                         ".araaaaaa..p aaaaaaaaaa.p pw.daaaaadp. ....dddddp.. ...pp..pp... ............",
    [DELVE_SPRITE_GOBLIN] = "............ ..........bb a..aaaa..abb aaaaaaaaaabb .aayaayaa.b. ..aaaaaa..b. "
                            "...wkkw...b. ..abbbbaaaa. .a.bbbb..... ...bbbb..... ...d..d..... ..dd..dd....",
    [DELVE_SPRITE_SKELETON] = "...aaaaa..b. ...aaaaa.w.b ...akaka.w.b ...aaaaa.w.b ....ada..w.b ..aaaaaaaaab "
                              ".a..dad..w.b .a.aaaaa.w.b ....dad..w.b ...aaaaa..b. ...a...a.... ..aa...aa...",
    [DELVE_SPRITE_SPIDER] = "............ ............ ....aaaa.... .d.aaaaaa.d. d.daawwaad.d ...aaaaaa... "
                            ".dddaaaaddd. d..araara..d ..daaaaaad.. .d..w..w..d. .d........d. ............",
    [DELVE_SPRITE_LICH] = "..y.yy.y..g. ..yyyyyy.ggg ..wwwwww..g. ..wrwwrw..b. ..wwwwww..b. .aawkkwaa.b. "
                          "aaaaaaaaaaw. awadyydaa.b. a.aaddaaa.b. ..aaddaaa.b. .aaaddaaaab. .adaddadaab.",
    [DELVE_SPRITE_DOOR] = "..ssssssss.. .ssaadaadss. ssaaadaadass saaaadaadaas skkkkkkkkkks saaaadaadaas "
                          "saaaadaadyas saaaadaadyas skkkkkkkkkks saaaadaadaas saaaadaadaas saaaadaadaas",
    [DELVE_SPRITE_CHEST] = "............ ............ ..aaaaaaaa.. .ayaaaaaaya. .ayaaaaaaya. .kkkkyykkkk. "
                           ".dyddyyddyd. .dyddkkddyd. .dyddddddyd. .dyddddddyd. .kkkkkkkkkk. ............",
    [DELVE_SPRITE_TORCH] = "......a..... .....aa..... ....aaya.... ....ayya.... ....aywa.... .....yy..... "
                           "....ssss.... .....bb..... .....bb..... .....bb..... .....kk..... ............",
    [DELVE_SPRITE_SWORD] = "..........aa .........aad ........aad. .......aad.. ......aad... ..y..aad.... "
                           "..yyaad..... ...yyd...... ...byy...... ..bb.yy..... yyb......... yy..........",
    [DELVE_SPRITE_SHIELD] = "............ .ssssssssss. .saaayyddds. .saaayyddds. .syyyyyyyys. .saaayyddds. "
                            ".saaayyddds. ..saayydds.. ..saayydds.. ...sayyds... ....ssss.... ............",
    [DELVE_SPRITE_MAIL] = "............ ..aaa..aaa.. .aadaaaadaa. aadadadadaaa aa.adadad.aa dd.dadada.dd "
                          "...adadad... ...bbyybb... ...dadada... ...adadad... ...dddddd... ............",
    [DELVE_SPRITE_POTION] = "............ .....bb..... ....ssss.... .....ss..... ....s..s.... ...saaaas... "
                            "..sawaaaas.. ..sawaaads.. ..saaaadds.. ...sdddds... ....ssss.... ............",
    [DELVE_SPRITE_COIN] = "............ ............ ............ ......aaa... .....awaad.. .....aaaad.. "
                          "..aaa.ddd... .awaad.aaa.. .aaaadawaad. ..ddd.aaaad. .......ddd.. ............",
    [DELVE_SPRITE_KEY] = "............ ............ ............ .aaa........ aa.aa....... a...aaaaaaaa "
                         "aa.adddddada .ddd.....a.a .........d.d ............ ............ ............",
};

static const uint32_t palette[128] = {
    ['b'] = 0x7a4a28, ['f'] = 0xf2c29b, ['g'] = 0x7be04a, ['k'] = 0x1a1422, ['p'] = 0xf29bb0,
    ['r'] = 0xff3048, ['s'] = 0x9aa4b8, ['w'] = 0xf4f0e6, ['y'] = 0xffd23f};

void sprite_draw(Canvas *canvas, DelveSprite sprite, Point center, float side, Color color, float light)
{
    float dot = side / DOTS;
    for (int row = 0; row < DOTS; row++) {
        for (int column = 0; column < DOTS; column++) {
            char letter = pictures[sprite][row * (DOTS + 1) + column];
            Color paint = letter == 'a' || letter == 'd' ? color : rgb(palette[(int)letter]);
            if (letter != '.')
                canvas_rect(canvas, center.x - side / 2 + (float)column * dot, center.y - side / 2 + (float)row * dot,
                            dot, dot, shaded(paint, letter == 'd' ? light * 0.68F : light));
        }
    }
}
