"""The cast of Tickets, Please, as SVG. Each has its head at 0, 0, and is lit from the left."""

INK, NAVY, TEAL, MIST, CREAM = "#120f1e", "#1b2547", "#27606b", "#9fc3cf", "#f7ead0"
GOLD, AMBER, RED, WINE, WOOD, DARK = "#e9b45a", "#d9803a", "#b23a3a", "#6d2236", "#6b3828", "#371c1d"


def tag(name: str, inside: str = "", **fields) -> str:
    written = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in fields.items())
    return f"<{name} {written}>{inside}</{name}>"


def path(d: str, fill: str, opacity: float = 1) -> str:
    return tag("path", d=d, fill=fill, opacity=opacity)


def line(d: str, color: str, width: float = 3, opacity: float = 1) -> str:
    return tag("path", d=d, fill="none", stroke=color, stroke_width=width, stroke_linecap="round", opacity=opacity)


def box(x, y, w, h, fill: str, corners: float = 0, opacity: float = 1) -> str:
    return tag("rect", x=x, y=y, width=w, height=h, rx=corners, fill=fill, opacity=opacity)


def oval(x, y, rx, ry, fill: str, opacity: float = 1) -> str:
    return tag("ellipse", cx=x, cy=y, rx=rx, ry=ry, fill=fill, opacity=opacity)


def at(x, y, inside: str, scale: float = 1, turn: float = 0) -> str:
    return tag("g", inside, transform=f"translate({x} {y}) rotate({turn}) scale({scale})")


def both(half: str) -> str:
    return half + tag("g", half, transform="scale(-1 1)")


def torso(color: str, w: int) -> str:
    right = f"M20 66Q{w - 14} 84 {w - 6} 104Q{w + 12} 150 {w + 12} 270"
    body = both(path(right + "H-1V66Z", color)) + path(right + f"H{w - 44}Q{w - 20} 140 20 66", INK, 0.3)
    return body + both(line(f"M{w - 28} 160Q{w - 24} 210 {w - 28} 268", INK, 3, 0.35))


def head(skin: str, w: int, jaw: int) -> str:
    right = f"M0-62C{w * 0.8}-62 {w}-36 {w}-6C{w} 34 {jaw} 62 0 62"
    neck = path("M-18 40V80L0 100 18 80V40", skin) + path("M-18 40V62Q0 80 18 78V40", WINE, 0.35)
    face = both(oval(w, 4, 8, 13, skin) + path(right + "H-1V-62", skin) + oval(w * 0.58, 20, 11, 8, RED, 0.2))
    shade = path(right + f"C{jaw * 0.7} 46 {w * 0.72} 20 {w * 0.68}-10Q{w * 0.6}-48 0-62", WINE, 0.25)
    return neck + face + shade + path("M2-4L10 22Q2 28-6 23Q4 20 2-4", WINE, 0.4)


def eyes(look: float, lid: float, skin: str) -> str:
    eye = oval(0, 0, 9.5, 6.5, "#fffaf0") + oval(look, 0.5, 4.6, 5.4, INK) + oval(look - 1.5, -1, 1.3, 1.3, "#fff")
    eye += path(f"M-11 {lid}Q0 {lid - 2} 11 {lid}V-9H-11", skin) + line(f"M-10 {lid + 1}Q0 {lid - 3} 10 {lid + 1}", INK, 2.4)
    return at(-19, -3, eye) + at(19, -3, eye)


def countess() -> str:
    skin = "#f3cfb0"
    s = path("M30-60C50-150 120-150 132-112C100-126 76-100 44-50", MIST) + line("M38-56Q70-138 126-116", CREAM, 2)
    s += path("M-58 44C-72-100 72-100 58 44Q0 60-58 44", INK) + torso(TEAL, 76) + path("M-34 74L0 150 34 74", skin)
    s += head(skin, 42, 20) + eyes(3, -1, "#b992a0") + line("M-31-19Q-20-27-9-19M9-23Q21-35 32-23", INK, 2.2)
    s += path("M-12 39Q-5 31 0 35Q5 31 13 37Q2 50-12 39", RED) + line("M-11 39Q0 41 13 37", WINE, 1.5) + oval(-22, 29, 2, 2, INK)
    s += both(path("M0-70C50-70 58-20 52 26Q40 30 31 22Q46 6 38-32Q20-40-1-38V-70", INK) + line("M47 30V50", GOLD, 2) + oval(47, 54, 4, 6, GOLD))
    s += line("M-47-38Q0-62 47-38", GOLD, 9) + oval(36, -46, 10, 10, CREAM) + oval(36, -46, 6, 6, RED)
    for i in range(15):
        s += oval((i - 7) * 4.4, 128 - (i - 7) ** 2, 3.6, 3.6, "#fffaf0")
    for side, color in ((-1, CREAM), (1, "#d6bfae")):
        for x, y, r in ((44, 88, 21), (64, 102, 25), (62, 132, 25), (54, 162, 23), (48, 192, 22), (46, 224, 22), (46, 252, 20)):
            s += oval(side * x, y, r, r, color) + line(f"M{side * x - 6} {y}l3 9m7-12l2 8", WOOD, 1.5, 0.3)
    return s


def colonel() -> str:
    skin = "#e8a888"
    s = torso(RED, 104) + head(skin, 52, 50) + path("M-36 58Q0 76 36 58V84Q0 98-36 84", NAVY) + line("M-35 84Q0 98 35 84", GOLD)
    s += both(path("M52 80L104 94 108 108 50 96", GOLD) + "".join(line(f"M{84 + i * 6} {102 + i}l2 20", GOLD, 3.5) for i in range(5)))
    s += "".join(oval(0, y, 6, 6, GOLD) for y in (116, 148, 180, 212)) + oval(-14, -44, 18, 8, CREAM, 0.45)
    for i, color in enumerate((MIST, CREAM, TEAL)):
        s += box(26 + i * 16, 134, 12, 18, color) + oval(32 + i * 16, 160, 7, 7, GOLD)
    s += eyes(-2, -4, skin) + oval(19, -3, 16, 16, MIST, 0.3) + line("M35-3A16 16 0 1 0 35-2Q62 60 44 116", GOLD, 2.2)
    s += both(path("M44-40Q66-30 58 0L54 22Q42 10 46-12", "#e5dfd8") + path("M6-16Q22-38 44-24Q26-20 8-11", "#fffaf0"))
    s += line("M-9 48Q0 45 9 48", WINE) + both(path("M0 22Q22 14 40 28Q58 36 70 14Q72 52 36 48Q12 46 0 34", "#fffaf0"))
    return s + both(line("M10 30Q34 48 58 36", MIST, 1.5)) + oval(0, 16, 12, 11, "#d9776a") + oval(-4, 12, 3, 2.5, CREAM, 0.7)


def doctor() -> str:
    skin = "#b97a52"
    curls = ((-44, -14), (-42, -44), (-20, -64), (10, -68), (36, -54), (46, -22))
    s = "".join(oval(x, y, 23, 23, INK) for x, y in curls) + torso("#b8893c", 78) + path("M-28 70L0 190 28 70", CREAM)
    s += head(skin, 41, 24) + both(path("M0 92L20 66 30 80 16 104", "#fffaf0") + path("M30 72L52 100 38 112 46 124 0 200V186", WOOD, 0.75))
    s += both(path("M0 98L22 88V112L0 102", TEAL)) + oval(0, 100, 5, 6, NAVY) + path("M-64 150l8-14 7 9 7-7 4 12", CREAM)
    s += "".join(oval(x, y, 16, 14, INK) for x, y in ((-32, -46), (-12, -54), (12, -55), (32, -46)))
    s += eyes(-3, -6, skin) + both(line("M35-3A16 16 0 1 0 35-2M3-5H0M35-5L42-7", GOLD, 2.4) + line("M9-29Q20-29 30-23", INK))
    return s + line("M-11 41Q-3 36 3 40T13 39", DARK) + path("M-34-30q-6 10 0 12q6-2 0-12", MIST)


def inspector() -> str:
    skin = "#eebd98"
    s = torso("#2c3e73", 84) + path("M-26 70L0 150 26 70", CREAM) + head(skin, 44, 32) + path("M-7 96H7L10 140 0 154-10 140", RED)
    s += both(path("M0 96L20 68 28 80 16 106", "#fffaf0") + path("M28 72L52 100 40 112 46 122 0 180V150", NAVY) + oval(40, 98, 4, 4, GOLD))
    s += eyes(3, -3, skin) + line("M-29-16H-10M10-19Q20-25 30-18", WOOD, 3.5) + both(path("M0 27Q16 24 23 37Q10 39 0 34", WOOD))
    s += line("M-7 45Q2 48 9 44", WINE, 2.4) + both(path("M38-36H47V4L40 2", WOOD))
    s += path("M-47-38L-60-74Q0-102 60-74L47-38", "#2c3e73") + box(-47, -54, 94, 16, RED) + path("M-48-40H48Q56-24 0-24T-48-40", INK)
    return s + oval(0, -66, 9, 10, GOLD) + both(path("M8-70L30-74 22-64H8", GOLD)) + line("M-46-40H46", GOLD)


def goose() -> str:
    s = path("M-4-26C34-34 42 0 36 40C32 76 44 92 76 92Q140 96 176 70Q176 190 70 192C-20 192-32 130-10 86Q8 50 2 24L-22 14Q-28-18-4-26", "#fffaf0")
    s += path("M176 70Q176 190 70 192Q10 192-10 160Q120 190 176 70M36 0Q40 60 36 76Q18 60 30-14", MIST, 0.7)
    s += line("M40 126Q70 176 146 116M74 132Q104 140 130 116", MIST) + path("M-20-8Q-44 6-62 12Q-44 24-14 20Q-10 4-20-8", AMBER)
    s += line("M-56 13Q-34 14-18 11", WOOD, 2) + oval(0, -4, 4.5, 5, INK) + line("M-10-8L10-16", INK)
    return s + line("M0 56Q16 66 33 58", RED, 8) + oval(13, 74, 7, 7, GOLD)
