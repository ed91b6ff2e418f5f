"""Far Afield: an endless world of blocks."""

import math
from pathlib import Path

from pixels import Picture, grid, logo, sheet, sprite
from synth import bell, hiss, pulse, save_effects, save_music, sweep, triangle, tune

HELMET = "..oyyyy... .oyyYyyyw. oooyyyyyyy"
CROWN = ".y..y..y.. .yyyayyy.. .oyyyyyo.."
FACE = ".BtPPkPk.. .BtPPkPkP. ..BbbbbB.. .rruuuur.. PrUuyuurP. ..UuuuU..."
LEGS = ("..UU.UU... ..BB.BBB..", ".UU...UU.. BB.....BB.", "...UUU.... ...BBBB...")
PICK = "...HHHHH... .....HHHH.. ......tbHH. .....tb.HHH ....tb...HH ...tb....HH ..tb......H .tb........ tb........."


def block(shades: str) -> Picture:
    face = Picture(16, 16, shades[1]).speckle(0, 0, 16, 16, shades[0], 0.05).speckle(0, 0, 16, 16, shades[2], 0.07)
    return face.rect(0, 15, 16, 1, shades[2]).rect(15, 0, 1, 16, shades[2]).rect(0, 0, 5, 1, shades[0])


def ore(shades: str) -> Picture:
    return block("sSd").stamp(
        Picture(16, 16).ball(2, 2, 5, 4, shades).ball(9, 5, 5, 5, shades).ball(3, 10, 4, 4, shades).outline("d")
    )


def blocks() -> Picture:
    grass = block("tbB").paint(0, 0, 16, 8, lambda x, y: "lggggGB."[min(7, y + (y > 1) * (x * 3 % 4))])
    trunk = Picture(16, 16).paint(3, 0, 10, 16, lambda x, y: "ktbtbbBbBk"[x] if (x * 5 + y) % 7 or x in (0, 9) else "b")
    leaves = block("lgG").ball(1, 1, 7, 6, "lggG").ball(8, 7, 7, 6, "lggG")
    flowers = Picture(16, 16).stamp(grid(".w.....r. wyw...ryr .w.....r. .G..l..G. lG.lG.lG."), 3, 11)
    planks, wool = Picture(16, 16).bricks(0, 0, 16, 16, "ctb", 4), block("wwc").ball(2, 2, 6, 5, "wwc").ball(
        8, 8, 6, 5, "wwc"
    )
    natural = [block("tbB"), grass, block("sSd"), ore("Pot"), ore("waau"), trunk, leaves]
    return sheet([*natural, planks, wool, block("dnk"), block("BBk"), flowers])


def miner(hat: str) -> list[Picture]:
    return [
        Picture(16, 16).stamp(grid(f"{hat} {FACE} {LEGS[legs]}"), 3, 4 - (legs == 1)).outline() for legs in (0, 1, 2)
    ]


def sheep(fleece: str, size: int, stride: int) -> Picture:
    body = Picture(16, 16).rect(4 - stride, 11, 2, 4, "d").rect(8 + stride, 11, 2, 4, "d")
    body.ball(1, 13 - size, 11, size, fleece).ball(9, 5, 6, 6, "SSd").ball(9, 3, 5, 4, "wwc")
    return body.rect(12, 7, 1, 1, "w").rect(13, 7, 1, 1, "k").outline()


def crack(reach: int) -> Picture:
    lines = Picture(16, 16)
    for arm in range(5):
        for length in range(reach):
            angle = arm * 1.3 + length % 3 * 0.15
            lines.rect(round(8 + length * math.cos(angle)), round(8 + length * math.sin(angle)), 1, 1, "k")
    return lines


def backdrop() -> Picture:
    def peaks(level: int, height: int, count: int, light: str, color: str) -> Picture:
        return Picture(480, 270).ridge(
            lambda x: level + height * (abs(x * count / 240 % 2 - 1) + 0.4 * math.sin(x / 480 * math.tau * 2)),
            light,
            color,
        )

    far = peaks(90, 50, 3, "w", "s")
    far.paint(0, 0, 480, 112, lambda x, y: "w" if far.at(x, y) != "." and y < 100 + abs(x % 12 - 6) else ".")
    for x, y in ((30, 40), (190, 22), (350, 52)):
        far.ball(x, y + 6, 64, 12, "w").ball(x + 10, y, 26, 16, "w").ball(x + 30, y + 3, 20, 12, "w")
    sky = Picture(480, 270, "a").gradient(0, 0, 480, 130, "uua").ball(400, 24, 26, 26, "wYYy")
    return sheet([sky, far.stamp(peaks(128, 26, 5, "s", "S")), peaks(156, 16, 4, "G", "e")])


def draw(folder: Path) -> None:
    blocks().save(folder / "blocks.png")
    sheet(miner(HELMET) + miner(CROWN)).save(folder / "miner.png")
    sheet([sheep(fleece, size, stride) for fleece, size in (("wwwc", 9), ("PPp", 6)) for stride in (0, 1)]).save(
        folder / "sheep.png"
    )
    sheet([sprite(PICK.replace("H", head)) for head in "csP"] + [crack(reach) for reach in (3, 6, 9)]).save(
        folder / "tools.png"
    )
    backdrop().save(folder / "backdrop.png")
    logo("FAR AFIELD", 6, "Yllg", "B").save(folder / "logo.png")


def compose(folder: Path) -> None:
    save_effects(
        folder,
        chip=sweep(hiss, 500, 200, 0.05),
        crumble=sweep(hiss, 260, 50, 0.2),
        place=sweep(triangle, 200, 90, 0.09),
        clink=tune(bell, "A6", 0.12),
        jump=sweep(triangle, 240, 480, 0.1),
        baa=tune(pulse, "E4 D#4 E4 D#4 E4 D4", 0.055, 1.5),
    )
    save_music(
        folder / "pasture.ogg", 0.3, bell,
        """D5 - F#5 A5 - F#5 E5 -   B4 - D5 F#5 - - - -   G4 - B4 D5 - G5 F#5 D5   E5 - - A4 - - - -
           D5 - F#5 A5 - B5 A5 F#5   D5 - B4 - F#5 - - -   G5 - F#5 - E5 - C#5 E5   D5 - - - - - - -""",
        "D3 A3 D3 - B2 F#3 B2 - G2 D3 G2 - A2 E3 A2 - D3 A3 D3 - B2 F#3 B2 - G2 D3 A2 E3 D3 A2 D3 -",
    )  # fmt: skip
