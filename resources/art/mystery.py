"""Tickets, Please: scenes and portraits drawn as SVG, a waltz, and a few effects."""

import math
import subprocess
from pathlib import Path
from random import Random

from mystery_cast import AMBER, CREAM, DARK, GOLD, INK, MIST, NAVY, RED, TEAL, WINE, WOOD
from mystery_cast import at, both, box, colonel, countess, doctor, goose, inspector, line, oval, path, tag
from synth import bell, hiss, pulse, save_effects, save_music, sweep, triangle, tune


def gradient(name: str, *stops: tuple[str, float], kind: str = "linear") -> str:
    inside = "".join(
        tag("stop", offset=i / (len(stops) - 1), stop_color=color, stop_opacity=opacity)
        for i, (color, opacity) in enumerate(stops)
    )
    return tag(f"{kind}Gradient", inside, id=name, **({"x2": 0, "y2": 1} if kind == "linear" else {"r": 0.5}))


GRADIENTS = (
    gradient("night", ("#0d1230", 1), ("#1f3462", 1), ("#4f8496", 1))
    + gradient("dawn", ("#37477e", 1), ("#d98a78", 1), ("#ffd98e", 1))
    + gradient("wall", (DARK, 1), ("#83452d", 1), (WOOD, 1), (DARK, 1))
    + gradient("haze", (MIST, 0), (MIST, 0.55))
    + gradient("beam", (MIST, 0.35), (MIST, 0))
    + gradient("glow", ("#ffd98e", 0.7), (GOLD, 0.18), (AMBER, 0), kind="radial")
    + gradient("halo", (CREAM, 0.6), (MIST, 0.14), (MIST, 0), kind="radial")
    + gradient("edge", (INK, 0), (INK, 0), (INK, 0.1), (INK, 0.75), kind="radial")
)
VIGNETTE = oval(640, 340, 860, 560, "url(#edge)")


def glow(x, y, radius) -> str:
    return oval(x, y, radius, radius, "url(#glow)")


def specks(x, y, w, h, count: int, color: str, size: float = 2) -> str:
    pick = Random(x + count).uniform
    spots = ((x + pick(0, w), y + pick(0, h), pick(0.3, 1) * size) for _ in range(count))
    return "".join(oval(a, b, r, r, color, pick(0.3, 0.9)) for a, b, r in spots)


def peaks(base: int, height: int, color: str, snow: str, seed: int) -> str:
    pick, s = Random(seed).uniform, ""
    for x in range(-60, 1400, 210):
        h = height * pick(0.55, 1)
        cap = path("M0 0L-30 26-46 44-26 38-20 52-6 36 4 50 10 30 30 40 22 22", snow, 0.75)
        shape = path("M0 0L-30 26-46 44-330 300H320L30 40 22 22", color) + cap
        s += at(x + pick(-50, 50), base - h, shape + path("M0 0L-4 22 12 50 2 80 70 300H320L30 40 22 22", NAVY, 0.3), h / 130)
    return s


def pine(x, y, scale, color: str = INK) -> str:
    return at(x, y, both(path("M0-100L14-68 7-69 22-40 12-42 30-10 3-14V30H-1V-100", color)), scale)


def train() -> str:
    pick, s = Random(3).uniform, ""
    for length in (46, 36, 24):
        puffs = ((-36 - i * i * 0.2 - i * 4, -84 - 19 * math.sqrt(i), 7 + i * 0.7) for i in range(length))
        s += tag("g", "".join(oval(x, y + pick(-r, r) / 2, r * 1.3, r, CREAM) for x, y, r in puffs), opacity=0.2)
    for x in (-330, -478, -626):
        s += box(x, -52, 140, 42, WINE, 4) + box(x - 3, -59, 146, 11, INK, 6) + box(x - 9, -30, 160, 4, INK, 0, 0.5)
        s += "".join(glow(x + 18 + i * 21, -36, 26) + box(x + 11 + i * 21, -44, 14, 16, "#ffd98e", 2) for i in range(6))
        s += "".join(oval(x + dx, -7, 7, 7, INK) for dx in (18, 36, 104, 122))
    s += path("M-184-8V-44H-140V-8M-136-8V-62H-142V-68H-92V-52H-76Q-68-68-60-52H-42L-46-78H-24L-28-52Q-6-52-6-30V-20L12 0H-10V-8", INK)
    s += "".join(oval(x, -r, r, r, INK) for x, r in ((-112, 15), (-80, 15), (-48, 15), (-20, 8), (-172, 7), (-152, 7)))
    s += box(-126, -58, 20, 16, GOLD, 2) + line("M-92-36H-12M-112-13H-48", AMBER, 2)
    return s + path("M-6-42L240-84V4Z", "#ffd98e", 0.16) + glow(-4, -42, 46) + oval(-4, -42, 4, 6, CREAM)


def viaduct(is_dawn: bool) -> str:
    s = box(0, 500, 1280, 220, NAVY) + box(0, 0, 1280, 520, "url(#dawn)" if is_dawn else "url(#night)")
    if is_dawn:
        s += glow(1010, 270, 420) + oval(1010, 270, 84, 84, "#fff3cf")
    else:
        s += specks(0, 0, 1280, 360, 170, CREAM, 1.7) + oval(1010, 170, 300, 300, "url(#halo)") + oval(1010, 170, 84, 84, CREAM)
        s += "".join(oval(x, y, r, r, MIST, 0.35) for x, y, r in ((984, 146, 17), (1040, 196, 22), (990, 210, 9), (1036, 130, 8)))
    s += peaks(470, 230, "#8a6f94" if is_dawn else "#4a6c96", CREAM, 4) + box(0, 330, 1280, 390, "url(#haze)")
    s += peaks(640, 190, "#565383" if is_dawn else "#27446b", MIST, 9) + box(0, 520, 1280, 200, "url(#haze)")
    arches = "".join(f"M{x} 760V540A62 62 0 0 1 {x + 124} 540V760Z" for x in range(-40, 1300, 160))
    s += tag("path", d="M-60 446H1420V760H-60Z" + arches, fill=NAVY, fill_rule="evenodd")
    s += "".join(line(f"M{x + 124} 720V540A62 62 0 0 0 {x + 70} 478", MIST, 3, 0.35) for x in range(-40, 1300, 160))
    s += box(0, 442, 1280, 7, MIST) + box(0, 460, 1280, 4, INK, 0, 0.5) + at(1130, 443, train(), 1.08)
    s += path("M0 600Q200 620 440 720H0M1280 620Q1080 650 930 720H1280", INK)
    for x, y, scale in ((30, 610, 2.6), (120, 640, 1.9), (210, 670, 1.5), (300, 700, 1), (1250, 640, 2.1), (1160, 670, 1.4), (1080, 700, 1)):
        s += pine(x, y, scale)
    return s + specks(0, 0, 1280, 720, 130, "#fff", 2.6)


def window(x, y, w, h, curtain: str | None = WINE) -> str:
    view = box(0, 0, 1280, 420, "url(#night)") + specks(0, 100, 1280, 200, 110, CREAM, 1.5) + oval(730, 190, 110, 110, "url(#halo)")
    view += oval(730, 190, 24, 24, CREAM) + peaks(400, 150, "#3b5c83", CREAM, 4)
    view += "".join(pine(i * 37, 410, 0.6 + i * 7 % 5 / 9, NAVY) for i in range(35))
    s = box(x - 9, y - 9, w + 18, h + 18, DARK, 26) + box(x - 4, y - 4, w + 8, h + 8, GOLD, 22, 0.8)
    s += tag("clipPath", box(x, y, w, h, INK, 18), id=f"pane{x}") + tag("g", view, clip_path=f"url(#pane{x})")
    if not curtain:
        return s
    drape = path(f"M{w / 2 - 44} -14H{w / 2 + 16}V{h + 16}h-34q-2-50 14-{h * 0.36}q-40-50-40-{h * 0.64 + 30}", curtain)
    drape += line(f"M{w / 2 - 22} -8Q{w / 2 - 16} {h * 0.45} {w / 2 + 6} {h * 0.68}M{w / 2} -8L{w / 2 + 10} {h * 0.6}", INK, 3, 0.3)
    return s + at(x + w / 2, y, both(drape + line(f"M{w / 2 - 5} {h * 0.7}h20", GOLD, 6)))


def carriage() -> str:
    s = box(0, 0, 1280, 600, "url(#wall)") + box(0, 0, 1280, 74, DARK) + box(0, 74, 1280, 4, GOLD, 0, 0.7)
    s += "".join(path(f"M{x} 66l20-22 20 22", GOLD, 0.22) for x in range(0, 1280, 40)) + box(0, 424, 1280, 5, GOLD, 0, 0.4)
    s += "".join(box(x, 446, 104, 130, INK, 4, 0.22) for x in range(12, 1280, 128)) + box(0, 596, 1280, 124, WINE)
    s += "".join(path(f"M{x + row % 2 * 40} {606 + row * 28}l22 10-22 10-22-10", AMBER, 0.25) for x in range(0, 1320, 80) for row in range(4))
    return s + box(0, 590, 1280, 12, INK, 0, 0.6)


def door(x: int, sign: str) -> str:
    s = box(-8, -8, 136, 478, INK, 8, 0.7) + box(0, 0, 120, 468, WOOD, 4) + box(16, 270, 88, 170, DARK, 4, 0.6)
    s += oval(60, 104, 42, 66, GOLD) + oval(60, 104, 37, 61, TEAL) + line("M40 110L70 66M46 132L80 82", MIST, 4, 0.4)
    s += box(12, 192, 96, 26, GOLD, 3) + oval(102, 246, 8, 8, GOLD)
    return at(x, 128, s + words(60, 210, sign, 13, DARK))


def words(x, y, text: str, size: int, color: str) -> str:
    return tag("text", text, x=x, y=y, font_size=size, fill=color, text_anchor="middle", font_family="DejaVu Serif", font_weight="bold")


def sconce(x, y) -> str:
    shade = path("M-15-26H15L26 12H-26", "#ffe3a6") + line("M-6-24L-11 10M6-24L11 10", AMBER, 1.5, 0.6)
    return glow(x, y, 190) + at(x, y, line("M0 10V44", GOLD, 5) + oval(0, 48, 8, 11, GOLD) + shade)


def lemonade() -> str:
    s = oval(4, 0, 30, 5, INK, 0.25) + path("M-24-78H24L19 0H-19", MIST, 0.55) + path("M-22-58H22L18-4H-18", "#f2d060", 0.9)
    s += path("M-11-15L-5-24 8-22 12-11 4-4H-7", "#f4ffff", 0.9) + line("M-11-15L1-13 8-22M1-13L4-4", MIST, 0.8)
    s += line("M-24-78L-19 0H19L24-78", CREAM, 1.6) + line("M-17-70L-15-30", "#fff", 2.5, 0.6) + line("M12-30L20-96 32-102", RED, 3)
    return s + oval(-24, -76, 12, 12, GOLD) + oval(-24, -76, 9, 9, "#fbe9a0")


def table(x: int) -> str:
    s = oval(0, 176, 140, 14, INK, 0.5) + box(-10, 90, 20, 84, INK) + path("M-122-12H122L140 22H-140", "#fff6e0")
    s += path("M-140 22H140L144 112Q72 100 0 116Q-72 100-144 112", "#d9c3a8")
    return at(x, 462, s + both(path("M96 22L106 108 84 106M30 22L40 110 22 112", WOOD, 0.16)))


def dining_car() -> str:
    s = carriage() + door(22, "SLEEPERS") + door(1138, "LUGGAGE")
    for x, sitter in ((330, colonel()), (640, countess()), (950, doctor())):
        s += window(x - 112, 124, 224, 250) + box(x - 104, 336, 208, 180, "#1c4750", 40) + at(x, 290, sitter, 0.92) + table(x)
    cup = oval(0, 0, 30, 6, MIST) + path("M-19-30H19Q18-2 0-2T-19-30", TEAL) + line("M18-24Q34-20 14-9", TEAL) + oval(0, -30, 19, 4, DARK)
    bag = line("M-18-52Q0-78 18-52", INK, 6) + path("M-36-54H36Q52-30 46 0H-46Q-52-30-36-54", DARK) + box(-7, -52, 14, 16, GOLD, 2)
    s += at(262, 470, cup) + oval(366, 468, 44, 9, MIST) + oval(366, 461, 24, 10, AMBER) + at(738, 474, lemonade()) + at(1022, 474, bag)
    s += sconce(485, 200) + sconce(795, 200) + line("M1104 78V210", GOLD, 3) + line("M1104 210l-16 34h32z", RED, 8)
    return s + VIGNETTE


def lineup() -> str:
    s = carriage() + window(180, 124, 920, 280) + box(0, 0, 1280, 720, INK, 0, 0.55)
    for x, sitter in ((270, colonel()), (1010, doctor()), (640, countess())):
        s += glow(x, 250, 330) + at(x, 240, sitter, 1.45)
    return s + box(0, 560, 1280, 40, "#fff6e0") + box(0, 600, 1280, 120, "#bfa68e") + at(790, 584, lemonade(), 1.6) + VIGNETTE


def compartment() -> str:
    s = carriage() + door(22, "DINING") + window(520, 124, 330, 250, TEAL) + box(548, 124, 274, 76, MIST, 0, 0.25) + box(542, 198, 286, 9, GOLD)
    s += specks(540, 210, 290, 190, 60, "#fff", 2.6) + sconce(440, 190) + sconce(930, 190)
    s += box(960, 300, 330, 200, "#1c4750", 30) + "".join(oval(1000 + i % 5 * 60, 340 + i // 5 * 50, 4, 4, GOLD, 0.7) for i in range(10))
    s += box(930, 500, 360, 104, DARK) + box(920, 450, 380, 66, CREAM, 22) + at(950, 404, box(0, 0, 130, 56, "#fff6e0", 26), 1, 6)
    s += path("M1070 444H1280V570H1060Q1076 500 1070 444", RED) + line("M1090 448Q1096 510 1082 566", GOLD, 6) + line("M990 220H1280M1020 220l-20 30", GOLD, 6)
    s += box(1030, 146, 100, 70, MIST, 8) + box(1024, 140, 112, 20, CREAM, 5) + box(1150, 166, 130, 50, WINE, 6) + box(1180, 166, 10, 50, GOLD)
    s += box(214, 150, 150, 200, GOLD, 74) + box(221, 157, 136, 186, TEAL, 68) + line("M250 270L320 190M266 296L330 222", MIST, 8, 0.3)
    s += box(196, 426, 200, 174, DARK, 4) + box(186, 412, 220, 18, "#9a5a38", 4)
    s += "".join(box(210, y, 172, 44, WOOD, 3) + oval(296, y + 22, 6, 6, GOLD) for y in (440, 492, 544))
    for x, turn in ((222, -14), (262, 3), (312, 15)):
        s += at(x, 350 - turn * 0.4, box(0, 0, 60, 66, CREAM) + box(7, 9, 46, 11, RED) + line("M8 32H50M8 42H44M8 52H34", WOOD, 2), 1, turn)
    s += oval(685, 640, 190, 16, INK, 0.5) + box(672, 470, 26, 168, DARK) + path("M540 410H830L870 474H500", "#e6d8c0") + box(500, 474, 370, 18, "#a8927c")
    s += box(622, 334, 126, 82, WINE, 12) + box(632, 344, 106, 66, "#e9d3c0", 8) + path("M622 412H748L762 440H608", "#e9d3c0")
    s += box(608, 438, 154, 26, WINE, 4) + box(677, 440, 16, 12, GOLD) + oval(685, 425, 24, 9, "#4a3c44")
    s += oval(685, 438, 150, 26, INK, 0.14) + specks(545, 408, 280, 60, 420, INK, 1.8) + path("M545 207H825L930 620H440", "url(#beam)", 0.6)
    return s + VIGNETTE


def trunk(x, y, w, h, color: str) -> str:
    s = box(6, 6, w, h, INK, 8, 0.4) + box(0, 0, w, h, color, 8) + box(0, 0, w, 8, CREAM, 4, 0.2) + box(0, h * 0.3, w, 3, INK, 0, 0.5)
    s += "".join(box(w * part - 7, 0, 14, h, DARK) + box(w * part - 9, h * 0.3 - 6, 18, 16, GOLD, 3) for part in (0.2, 0.8))
    return at(x, y, s + oval(w * 0.42, h * 0.66, 18, 13, CREAM, 0.8) + at(w * 0.55, h * 0.5, box(0, 0, 30, 20, AMBER), 1, 12))


def luggage_van() -> str:
    s = box(0, 0, 1280, 600, "url(#wall)") + box(0, 0, 1280, 600, NAVY, 0, 0.45)
    s += "".join(box(0, y, 1280, 3, INK, 0, 0.45) + box(0, y + 3, 1280, 40, AMBER, 0, y % 7 / 90) for y in range(20, 600, 46))
    s += "".join(box(x, 0, 26, 600, DARK) + box(x, 0, 4, 600, AMBER, 0, 0.25) for x in (176, 470, 850, 1230)) + box(0, 0, 1280, 60, DARK)
    s += box(0, 596, 1280, 124, DARK) + "".join(line(f"M{x} 598L{x * 1.5 - 320} 720", INK, 3, 0.6) for x in range(0, 1300, 80))
    s += door(22, "DINING") + window(960, 140, 190, 130, None) + line("M1008 140V270M1055 140V270M1102 140V270", INK, 6)
    s += trunk(216, 470, 260, 140, TEAL) + trunk(236, 370, 210, 100, WINE) + trunk(262, 300, 150, 70, "#b8893c")
    for x, y, scale in ((1130, 612, 1.15), (970, 620, 1)):
        sack = path("M-20-150L-32-184H30L18-150Q96-90 76 0H-76Q-96-90-20-150", "#a8927c") + path("M18-150Q96-90 76 0H30Q66-70 18-150", INK, 0.3)
        s += at(x, y, sack + line("M-22-150H20", RED, 6) + words(-4, -54, "MAIL", 28, DARK), scale)
    s += oval(660, 622, 190, 18, INK, 0.5) + box(530, 450, 260, 170, "#9a5a38", 4) + line("M534 506H786M534 562H786", DARK) + words(660, 544, "DO NOT PET", 26, DARK)
    s += "".join(line(f"M{530 + i * 7} 454l{i * 13 % 31 - 15} -{12 + i * 7 % 17}", GOLD, 2.5) for i in range(38))
    s += at(612, 276, goose(), 0.92) + at(556, 440, box(0, 0, 74, 58, CREAM) + box(0, 0, 74, 13, TEAL) + line("M8 24H64M8 35H64M8 46H50", WOOD, 2), 1, 9)
    s += line("M720 60V130", INK, 4) + glow(720, 170, 400) + box(702, 142, 36, 52, "#ffe3a6", 8) + path("M694 146L720 122 746 146M698 190H742V200H698", INK)
    return s + path("M960 270H1150L1010 700H700", "url(#beam)", 0.6) + VIGNETTE


def render(file: Path, picture: str, width: int, height: int) -> None:
    svg = tag("svg", tag("defs", GRADIENTS) + picture, xmlns="http://www.w3.org/2000/svg", width=width, height=height)
    png = subprocess.run(["rsvg-convert"], input=svg.encode(), capture_output=True, check=True).stdout
    subprocess.run(["convert", "png:-", "-strip", "-quality", "86", "-sampling-factor", "1x1", file], input=png, check=True)


def draw(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    scenes = {"night": viaduct(False), "dawn": viaduct(True)}
    scenes |= {scene.__name__: scene() for scene in (dining_car, compartment, luggage_van, lineup)}
    for name, picture in scenes.items():
        render(folder / f"{name}.jpg", picture, 1280, 720)
    for sitter, ground in ((countess, WINE), (colonel, TEAL), (doctor, TEAL), (inspector, WOOD), (goose, NAVY)):
        picture = box(0, 0, 320, 320, ground) + glow(140, 130, 260) + at(160, 150, sitter(), 1.45)
        render(folder / f"{sitter.__name__}.jpg", picture, 320, 320)


def compose(folder: Path) -> None:
    save_effects(
        folder,
        clue=tune(bell, "A4 E5 A5", 0.09, 5),
        honk=sweep(pulse, 420, 330, 0.14) + sweep(pulse, 470, 300, 0.26),
        brakes=[a + b / 3 for a, b in zip(sweep(triangle, 1300, 800, 1), sweep(hiss, 900, 200, 1))],
    )
    save_music(
        folder / "waltz.ogg", 0.25, bell,
        """E5 - - D#5 E5 -   A5 - E5 - C5 -   D5 - - C#5 D5 -   F5 - D5 - A4 -
           B4 - - C5 D5 -   G#4 - B4 - F5 -   E5 - D#5 - E5 -   B4 - - - - -
           E5 - - D#5 E5 -   A5 - B5 - C6 -   A5 - - G5 F5 -   D5 - F5 - A5 -
           E5 - - D5 C5 -   B4 - F5 - G#4 -   A4 - - - E4 -   A4 - - - - -""",
        """A2 E3 C4 E2 E3 C4 D3 F3 A3 A2 F3 A3 E2 G#3 D4 B2 G#3 D4 F2 A3 C4 E2 G#3 B3
           A2 E3 C4 E2 E3 C4 D3 F3 A3 A2 F3 A3 E2 E3 C4 E2 G#3 D4 A2 E3 C4 A2 - -""",
    )  # fmt: skip
