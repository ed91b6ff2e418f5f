"""Cuckoo: one room, and a way out of it."""

import math
from pathlib import Path

from pixels import Picture, grid, logo, sheet, sprite
from synth import bell, hiss, pulse, save_effects, save_music, sweep, triangle, tune

MAGNET = "..rrrrrr.. .rPrrrrrR. rPrR..rrrR rPR....rrR rrR....rrR rrR....rrR wss....wss ssS....ssS"
WINDER = ".sss...sss. sw.ss.ss.sS ss.sssss.sS .sSS.s.SSS. ....wsS.... ....wsS.... ....wsS.... ...ssSSS..."
KEY = ".Yyy......... Yy.yo........ y...yYyyyyyyo yy.yo....yo.o .yoo.....oo.."
FISH = "o..oyo.. ooooooko o..oooo."
CAT = """..o...o............... .oPo.oPo...oooooo..... .ooooooo.ooyoboyobo... oooooooooooooboooboo.. okkooKkkoooooboooboob.
         ooowPwooboooooooooobb. .owwwwobooooooooooobbo ..wwoowwbbbbbbbbbbbboo .........wwoobooboooo.""".replace(
    "K", "o"
)
BIRD = "....uuu... ...uawuu.. ...uukuyyy u.uuuuuoo. uuUUuaaw.. .uUUUaaw.. ..uuuaa..."


def twice(small: Picture) -> Picture:
    return Picture(2 * small.w, 2 * small.h).paint(
        0, 0, 2 * small.w, 2 * small.h, lambda x, y: small.at(x // 2, y // 2)
    )


def outlined(text: str) -> Picture:
    shape = grid(text)
    return Picture(shape.w + 2, shape.h + 2).stamp(shape, 1, 1).outline()


def wallpaper() -> Picture:
    return Picture(320, 180, "e").paint(
        0, 0, 320, 180, lambda x, y: "G" if x % 16 == 0 or abs(x % 16 - 8) + abs(y % 16 - 8) == 2 else "."
    )


def room() -> Picture:
    walls = wallpaper().rect(0, 102, 320, 34, "B").panel(-1, 100, 322, 4, "tbk")
    for x in range(2, 320, 20):
        walls.panel(x, 108, 16, 20, "kBb")
    walls.panel(-1, 131, 322, 5, "tbk").rect(0, 136, 320, 44, "b").speckle(0, 136, 320, 44, "t", 0.02)
    for number, y in enumerate((141, 148, 156, 166, 178)):
        walls.rect(0, y, 320, 1, "B")
        for x in range(number * 23 % 60, 320, 60):
            walls.rect(x, y - 5 - number, 1, 5 + number, "B")
    walls.ball(96, 146, 130, 28, "R").ball(100, 148, 122, 24, "y").ball(102, 149, 118, 22, "r").ball(
        126, 154, 70, 12, "R"
    )

    things = Picture(320, 180)
    things.panel(10, 94, 52, 42, "tbB").panel(8, 91, 56, 4, "ctb").rect(12, 136, 5, 4, "B").rect(55, 136, 5, 4, "B")
    things.panel(14, 116, 44, 15, "ctb").rect(31, 122, 10, 2, "B")  # the dresser
    things.ball(23, 69, 26, 23, "waau").rect(28, 68, 16, 2, "w").rect(29, 88, 14, 2, "c").stamp(grid(FISH), 33, 76)
    things.panel(18, 32, 36, 28, "Yyo").gradient(21, 35, 30, 22, "Vp").ball(28, 46, 16, 11, "vn").ball(
        31, 38, 10, 11, "PPt"
    )
    things.ball(32, 35, 8, 5, "ws").rect(33, 43, 2, 1, "k").rect(37, 43, 2, 1, "k").rect(
        35, 46, 3, 1, "R"
    )  # the portrait
    things.ball(166, 82, 44, 44, "prrR").panel(168, 116, 40, 22, "prR").panel(171, 114, 34, 9, "Ppr")
    things.ball(160, 106, 13, 32, "prR").ball(203, 106, 13, 32, "prR").rect(167, 137, 4, 5, "B").rect(
        205, 137, 4, 5, "B"
    )
    for x, y in ((180, 94), (195, 94), (187, 103)):
        things.rect(x, y, 2, 2, "R")  # the armchair
    things.paint(218, 30, 36, 14, lambda x, y: "rR"[y % 3 == 2] if abs(x - 17.5) < y * 1.4 else ".").panel(
        222, 44, 28, 30, "ctb"
    )
    things.panel(232, 38, 8, 9, "kBb").ball(227, 51, 18, 18, "wwYc").rect(235, 54, 1, 7, "k").rect(235, 60, 5, 1, "k")
    things.rect(229, 74, 1, 14, "s").rect(242, 74, 1, 8, "s").ball(227, 86, 5, 10, "yot").ball(
        240, 80, 5, 10, "yot"
    )  # the clock
    things.panel(266, 52, 46, 84, "tbB").panel(270, 56, 38, 80, "auU").ball(272, 96, 5, 5, "Yyo").rect(
        274, 103, 2, 4, "k"
    )
    things.panel(279, 62, 23, 28, "Uua").panel(279, 98, 23, 32, "Uua")  # the door
    things.panel(224, 132, 28, 14, "ctb").speckle(225, 135, 26, 10, "b", 0.3).panel(
        222, 130, 32, 4, "ctb"
    )  # the basket
    return walls.stamp(things.outline())


def window(curtain: int) -> Picture:
    view = Picture(72, 72).panel(8, 5, 56, 60, "wcb").gradient(12, 9, 48, 52, "uaY").ball(17, 15, 12, 12, "wYy")
    view.ball(12, 48, 48, 13, "lg").rect(12, 55, 48, 6, "g").rect(35, 9, 2, 52, "c").rect(12, 33, 48, 2, "c")
    for left in (4, 68 - curtain):
        view.paint(left, 4, curtain, 65, lambda x, y: "pVVVvvV"[(x + y // 30) % 7])
    return view.panel(1, 2, 70, 3, "Yyo").outline()


def dial() -> Picture:
    face = wallpaper().panel(80, -1, 160, 182, "ctb").speckle(82, 0, 156, 180, "b", 0.02)
    face.ball(98, 18, 124, 124, "k").ball(99, 19, 122, 122, "Yyyo").ball(104, 24, 112, 112, "b").ball(
        105, 25, 110, 110, "w"
    )
    for minute in range(60):
        angle = minute / 60 * math.tau
        face.rect(
            round(159.5 + 52 * math.sin(angle)), round(79.5 - 52 * math.cos(angle)), 1, 1, "c" if minute % 5 else "k"
        )
    knobs = Picture(320, 180).ball(86, 8, 20, 20, "Ssdn").ball(214, 8, 20, 20, "PrrR").rect(261, 0, 2, 96, "s")
    return face.stamp(
        knobs.ball(254, 94, 16, 30, "Yyot")
        .stamp(twice(grid("...w ..ww .wwwwwww wwwwwwww .wwwwwww ..ww ...w")), 30, 80)
        .outline()
    )


def garden() -> Picture:
    view = Picture(320, 180, "Y").gradient(0, 0, 320, 130, "uaaY").ball(250, 20, 30, 30, "wYy")
    view.ridge(lambda x: 112 + 9 * math.sin(x / 37), "g", "G").ridge(lambda x: 134 + 6 * math.sin(x / 53 + 2), "l", "g")
    for color in "wyp":
        view.speckle(0, 144, 320, 36, color, 0.004)
    table = Picture(320, 180).panel(156, 142, 6, 22, "tbB").ball(122, 130, 74, 16, "wwc").ball(140, 118, 20, 17, "waau")
    table.rect(148, 116, 4, 3, "u").rect(135, 122, 6, 3, "a").panel(168, 128, 9, 8, "Ppr").stamp(grid(BIRD), 143, 109)
    return view.stamp(table.outline()).stamp(twice(outlined(CAT)), 204, 142)


def draw(folder: Path) -> None:
    yarn = Picture(16, 16).ball(2, 2, 12, 12, "PpppR")
    yarn.paint(0, 0, 16, 16, lambda x, y: "r" if yarn.at(x, y) != "." and (x + 2 * y) % 5 == 0 else ".").outline()
    line = sprite("....p ...p ....p .....p ....p " + MAGNET)
    note = sprite("wwwwwwwwc wSSSSSSwc wwwwwwwwc wSSSSwwwc wwwwwwwwc wSSSSSwwc wwwwwrrwc ccccccccc")
    sheet([sprite(MAGNET), yarn, line, sprite(WINDER), note, sprite(KEY)]).save(folder / "items.png")
    shut = Picture(48, 20).panel(2, 1, 44, 15, "ctb").rect(19, 7, 10, 2, "B")
    ajar = Picture(48, 20).rect(2, 1, 44, 6, "k").panel(1, 6, 46, 13, "ctb").rect(19, 11, 10, 2, "B").outline()
    sheet([shut, ajar]).save(folder / "drawer.png")
    sheet([window(32), window(10)]).save(folder / "window.png")
    Picture(110, 110).paint(
        0, 0, 110, 110, lambda x, y: "Y" if 0 < x - y * 0.4 < 46 + y / 6 and y < 110 - abs(x - 76) ** 2 / 110 else "."
    ).save(folder / "sunbeam.png")
    outlined(CAT).save(folder / "cat.png")
    outlined(BIRD).save(folder / "cuckoo.png")
    room().save(folder / "room.png")
    dial().save(folder / "dial.png")
    garden().save(folder / "garden.png")
    logo("CUCKOO", 6, "wYyo", "R").save(folder / "logo.png")


def compose(folder: Path) -> None:
    save_effects(
        folder,
        click=sweep(hiss, 900, 500, 0.025),
        found=tune(bell, "G5 B5 D6 G6", 0.06, 3),
        nonsense=tune(triangle, "E3 C3", 0.1),
        cuckoo=tune(bell, "E5 C5 - E5 C5", 0.22, 1.3),
        fanfare=tune(pulse, "C5 E5 G5 C6 - G5 C6", 0.11, 3),
    )
    save_music(
        folder / "music_box.ogg", 0.26, bell,
        """G5 - E5 - C5 E5   G5 - E5 - - -   F5 - D5 - B4 D5   E5 - C5 - - -
           A5 - F5 - A5 C6   G5 - E5 - C5 -   D5 F5 E5 D5 B4 G4   C5 - - - - -""",
        "C3 G3 G3 C3 G3 G3 G2 F3 F3 C3 G3 G3 F2 A3 A3 C3 G3 G3 G2 F3 F3 C3 G3 -",
    )  # fmt: skip
