"""Wick: a candle's walk to the lighthouse."""

import math
from pathlib import Path

from pixels import Picture, grid, logo, noise, sheet, sprite
from synth import bell, hiss, pulse, save_effects, save_music, sweep, triangle, tune

FLAMES = ("..o.. .oo.. .oyo. oyYyo oyYyo .oyo.", ".o... .oo.. ooyo. oyYyo oyYyo .oyo.")
BODY = ".YwwwwwY. cwwwwwwww cwwwkwwkw cwwwkwwkw ccwPwwwwP rrrrrrrrr RrcwwwwwY .ccwwwww."
DAZED = ".YwwwwwY. cwwwwwwww cwwwwwwww cwwkkwkkw ccwwwwwww rrrrrRrrr RrcwwwwwY .ccwwwww."
FEET = ("..b...b.. ..bb..bb.", ".b.....bb .bb......", "...bb.... ...bbb...", "bb....b.. ......bb.")
DROP = ".....a..... ....aau.... ...aauuu... ..awauuuu.. .aawuuuuuU. .akkuukkuU. uuwkuuwkuuU uuuuuuuuuUU uuuukkuuUUU .UUUUUUUUU."
SQUAT_DROP = (
    ". .....a..... ...aaauu... .aawauuuuU. aakkuukkuuU uuwkuuwkuuU uuuuuuuuuUU uuuukkuuUUU UUUUUUUUUUU .UUUUUUUUU."
)
MOTHS = (
    "pp...c.c...pp pPp...c...pPp pPYp.ccc.pYPp .pPPpkckpPPp. ..pppcccppp.. ...VVtctVV... ......t......",
    ".....c.c..... ......c...... .....ccc..... ..pppkckppp.. .pPPpcccpPPp. pPYpVtctVpYPp ppp...t...ppp",
)
GLASS = "...yyyy... ..y....y.. ..tyyyyt.. .awaaaaau. awaaYYaaau awaYyyYaau aaaYyyYaau .aaaaaauu. ..tyyyyt.."
THORNS = "..s...s...s.. ..s...s...s.. .wsS.wsS.wsS. .wsS.wsS.wsS. wssSwssSwssSd ssSSssSSssSSd"
PLANTS = {
    "meadow": "..p...... .pYp...y. ..p...yoy ..g....y. l.g.l..g. .gg.g.gg.",
    "cave": "...a..... ..awu.... ..awu..a. a.aau.awu auaauUaau auauuUauU",
    "roofs": ".rrrrR. ..tbB.. ..tbB.. ..tbB.. ..tbB.. .ttbbB.",
    "cliffs": ". l...l.... .l..l..l. .g.lg.g.. ..gg..g.. ..Gg.Gg..",
}
# The ground's light, middle and dark; and the same for what covers it.
GROUNDS = {"meadow": ("tbB", "lgG"), "cave": ("Sdn", "auU"), "roofs": ("Vvn", "prR"), "cliffs": ("sSd", "lgG")}
SKIES = {"meadow": "vVpPy", "cave": "kkkkn", "roofs": "knvVp", "cliffs": "kknU"}


def wick(flame: str, body: str, feet: str, bob: int = 0) -> Picture:
    figure = Picture(16, 20).stamp(grid(feet), 3, 17).stamp(grid(body), 3, 9 + bob).outline()
    return figure.stamp(grid(flame), 5, 2 + bob)


def things() -> Picture:
    coins = [Picture(16, 16).ball(8 - w // 2, 3, w, 10, "Yyyo").rect(7, 6, 1, 4, "o").outline() for w in (10, 6, 2, 6)]
    drops = [Picture(16, 16).stamp(grid(text), 2, 5).outline() for text in (DROP, SQUAT_DROP)]
    spring = Picture(16, 16).stamp(
        grid("Prrrrrrrrrrr rRRRRRRRRRRR ...ssssss ....dddd ...ssssss ....dddd .SSSSSSSSSS"), 2, 9
    )
    thorns = Picture(16, 16).stamp(grid(THORNS), 1, 10).outline()
    return sheet([*coins, *drops, *map(sprite, MOTHS), sprite(GLASS), spring.outline(), thorns])


def tiles(theme: str) -> list[Picture]:
    shades, cover = GROUNDS[theme]

    def earth() -> Picture:
        if theme == "roofs":
            return Picture(16, 16).bricks(0, 0, 16, 16, shades, 4)
        soil = Picture(16, 16, shades[1]).speckle(0, 0, 16, 16, shades[2], 0.06)
        return soil.ball(2, 9, 5, 3, shades).ball(10, 3, 4, 3, shades)

    top = earth()
    for x in range(16):
        depth = 4 + (0, 1, 2, 1)[x % 4]
        top.rect(x, 0, 1, depth + 2, shades[2]).rect(x, 0, 1, depth + 1, cover[2]).rect(x, 0, 1, depth - 1, cover[1])
    top.rect(0, 0, 16, 1, "k").rect(0, 1, 16, 1, cover[0])
    plank = (
        Picture(16, 16).rect(0, 0, 16, 6, "k").panel(0, 1, 16, 4, "ctb").rect(2, 2, 1, 1, "B").rect(13, 2, 1, 1, "B")
    )
    crate = Picture(16, 16, "k").panel(1, 1, 14, 14, "ctb").panel(3, 3, 10, 10, "Bbc").rect(4, 7, 8, 1, "B")
    return [earth(), top, plank, crate, Picture(16, 16).stamp(grid(PLANTS[theme]), 3, 10)]


def pipe(shades: str) -> Picture:
    tube = Picture(32, 32).panel(3, 8, 26, 25, shades).panel(1, 1, 30, 9, shades).rect(3, 10, 26, 2, shades[2])
    return tube.rect(6, 12, 3, 20, shades[0]).rect(4, 3, 3, 5, shades[0]).rect(23, 12, 5, 20, shades[2]).outline()


def lamp(glass: str) -> Picture:
    post = Picture(16, 48).panel(6, 16, 4, 30, "sSd").panel(3, 43, 10, 5, "sSd").ball(2, 1, 12, 8, "sSd")
    return post.rect(3, 5, 10, 11, "d").ball(4, 5, 8, 10, glass).panel(3, 15, 10, 3, "sSd").outline()


def lighthouse(glass: str) -> Picture:
    tower = Picture(48, 112)
    for y in range(30, 112):
        half, shades = 9 + (y - 30) // 10, ("wwcs", "prrR")[(y - 30) // 14 % 2]
        tower.paint(24 - half, y, 2 * half, 1, lambda x, _y, h=half, s=shades: s[x * 2 // h])
    tower.ball(14, 3, 20, 18, "prR").rect(15, 12, 18, 15, "d").ball(17, 12, 14, 14, glass).panel(11, 26, 26, 4, "sSd")
    return tower.panel(19, 97, 10, 15, "Bbt").panel(22, 48, 5, 7, "knS").panel(22, 76, 5, 7, "knS").outline()


def hills(level: int, height: int, phase: float, light: str, color: str) -> Picture:
    def top_at(x: int) -> float:
        turn = x / 320 * math.tau
        return level + height * (math.sin(2 * turn + phase) + 0.5 * math.sin(5 * turn + 2 * phase))

    return Picture(320, 192).ridge(top_at, light, color)


def town(level: int, color: str, window: str) -> Picture:
    houses = Picture(320, 192)
    for x in range(0, 320, 32):
        top = level + int(noise(x, level) * 36)
        houses.rect(x, top, 32, 192, color).rect(x + 22, top - 14, 4, 14, color)
        houses.paint(x, top - 12, 32, 12, lambda i, j: color if abs(i - 15.5) < j * 1.4 else ".")
        for i, j in ((i, j) for i in (6, 14, 22) for j in (6, 18, 30) if noise(x + i, j + level) < 0.35):
            houses.rect(x + i, top + j, 3, 5, window)
    return houses


def backdrop(theme: str) -> list[Picture]:
    """The sky, the far scenery and the near. The last two repeat sideways."""
    sky = Picture(320, 192).gradient(0, 0, 320, 150, SKIES[theme]).rect(0, 150, 320, 42, SKIES[theme][-1])
    if theme == "cave":
        far, near = hills(120, 16, 1, "v", "n"), hills(150, 9, 3, "G", "e").speckle(0, 165, 320, 27, "a", 0.004)
        for x in range(320):
            far.rect(x, 0, 1, 22 + int(abs(x % 20 - 10) * 6 * noise((x + 10) // 20 % 16)), "n")
        return [sky.speckle(0, 40, 320, 90, "u", 0.001), far, near]
    sky.speckle(0, 0, 320, 70, "Y", 0.003).ball(30, 42, 22, 22, "wYYc")
    if theme == "roofs":
        return [sky, town(84, "v", "V"), town(116, "k", "o")]
    if theme == "cliffs":
        sea = Picture(320, 192).gradient(0, 140, 320, 52, "Unk")
        for y in range(141, 190, 2):
            sea.rect(int(noise(y) * 300), y, 14, 1, "u").rect(int(noise(y, 1) * 300), y, 8, 1, "U")
        return [sky, hills(128, 8, 2, "v", "n"), sea]
    woods = hills(146, 5, 3, "G", "e")
    for x in range(4, 300, 23):
        woods.paint(x, 112 + int(noise(x) * 18), 19, 44, lambda i, j: "e" if abs(i - 9) < j % 9 / 2 + j / 7 else ".")
    return [sky, hills(116, 11, 1, "p", "V").stamp(hills(134, 8, 4, "V", "v")), woods]


def draw(folder: Path) -> None:
    idle = [wick(flame, BODY, FEET[0]) for flame in FLAMES]
    run = [wick(FLAMES[i % 2], BODY, FEET[feet], i % 2) for i, feet in enumerate((1, 2, 3, 2))]
    sheet([*idle, *run, wick(FLAMES[1], BODY, FEET[1], -1), wick(".s ..s .s ..S .S ..k", DAZED, FEET[3])]).save(
        folder / "wick.png"
    )
    things().save(folder / "things.png")
    sheet([pipe("lgG"), pipe("pVv")]).save(folder / "pipes.png")
    sheet([lamp("vnn"), lamp("wYyo")]).save(folder / "lamp.png")
    sheet([lighthouse("vnn"), lighthouse("wYyo")]).save(folder / "lighthouse.png")
    logo("WICK", 6, "wYyo", "R").save(folder / "logo.png")
    for theme in GROUNDS:
        sheet(tiles(theme)).save(folder / f"{theme}_tiles.png")
        for name, picture in zip(("sky", "far", "near"), backdrop(theme)):
            picture.save(folder / f"{theme}_{name}.png")


def compose(folder: Path) -> None:
    save_effects(
        folder,
        jump=sweep(pulse, 260, 620, 0.14),
        land=sweep(hiss, 160, 60, 0.05),
        coin=tune(bell, "A5 E6", 0.06, 3),
        stomp=sweep(triangle, 520, 90, 0.16),
        spring=sweep(triangle, 140, 900, 0.3),
        glass=tune(bell, "C5 G5 C6 E6 G6", 0.06, 3),
        shatter=sweep(hiss, 1800, 500, 0.25),
        snuff=tune(pulse, "A4 F4 D4 A3", 0.14, 2),
        pipe=tune(pulse, "G4 D4 G3 D3", 0.06),
        lit=tune(pulse, "G4 C5 E5 G5 - E5 C6", 0.1, 3),
    )
    save_music(
        folder / "stroll.ogg", 0.17, pulse,
        """E5 - G5 E5 C5 - D5 E5   A4 - C5 E5 A5 - G5 -   F5 - A5 F5 C5 - D5 F5   G5 - D5 B4 G4 - - -
           E5 - G5 E5 C6 - B5 G5   A5 - E5 C5 A4 - C5 E5   F5 E5 D5 F5 G5 - B4 D5   C5 - G4 - C5 - - -""",
        "C3 G3 C3 G3 A2 E3 A2 E3 F2 C3 F2 C3 G2 D3 G2 B2 C3 G3 C3 G3 A2 E3 A2 E3 D3 A2 G2 D3 C3 G2 C3 -",
        loudness=0.3,
    )  # fmt: skip
    save_music(
        folder / "night.ogg", 0.21, bell,
        """A4 - E5 - C5 B4 A4 -   F4 - C5 - A4 - F5 E5   D5 - F5 - A5 - F5 D5   E5 - B4 - G#4 - - -
           A4 - E5 - A5 G5 E5 -   F5 - C5 - A4 - C5 F5   D5 F5 E5 D5 B4 - G#4 B4   A4 - - - E4 - - -""",
        "A2 E3 A2 E3 F2 C3 F2 C3 D3 A2 D3 A2 E2 B2 E3 B2 A2 E3 A2 E3 F2 C3 F2 C3 D3 A2 E2 B2 A2 E3 A2 -",
        loudness=0.3,
    )  # fmt: skip
