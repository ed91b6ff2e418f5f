"""Pictures in one palette, drawn from text grids and simple shapes, and written as PNG."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

CLEAR = "."
PALETTE = {
    "k": "1a1428", "n": "2b2850", "v": "4a3f78", "V": "7a62a8",  # night
    "R": "7e2a45", "r": "c8404f", "p": "d9789a", "P": "ffb3a7",  # reds
    "o": "f08a3c", "y": "ffd25e", "Y": "fff3c2", "w": "fbf7ef",  # lights
    "B": "52323a", "b": "84523c", "t": "b98555", "c": "d9c3a5",  # browns
    "e": "1f4048", "G": "2f6b4f", "g": "58a84f", "l": "a4d65e",  # greens
    "U": "2f5aa0", "u": "4596d6", "a": "7fdbe0",  # blues
    "d": "474866", "S": "6f7494", "s": "a9aec4",  # stone
}  # fmt: skip
DITHER = (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)


def noise(x: int, y: int = 0) -> float:
    """From 0 to 1, and always the same for one place."""
    return zlib.crc32(zlib.adler32(b"%d,%d" % (x * 7919, y * 104729)).to_bytes(4, "big") + b"%d" % (x ^ y)) / 2**32


class Picture:
    """Letters of the palette. Each way of drawing changes the picture, and gives it back."""

    def __init__(self, w: int, h: int, color: str = CLEAR) -> None:
        self.w, self.h = w, h
        self.rows = [[color] * w for _ in range(h)]

    def at(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= x < self.w and 0 <= y < self.h else CLEAR

    def paint(self, x: int, y: int, w: int, h: int, color_at: Callable[[int, int], str]) -> Picture:
        """Asks for each pixel of a box, counted from its corner."""
        for j in range(max(0, -y), min(h, self.h - y)):
            for i in range(max(0, -x), min(w, self.w - x)):
                if (color := color_at(i, j)) != CLEAR:
                    self.rows[y + j][x + i] = color
        return self

    def rect(self, x: int, y: int, w: int, h: int, color: str) -> Picture:
        return self.paint(x, y, w, h, lambda _i, _j: color)

    def panel(self, x: int, y: int, w: int, h: int, shades: str) -> Picture:
        """A box that is lit from the top left. `shades` are its light, middle and dark."""
        light, middle, dark = shades
        self.rect(x, y, w, h, dark).rect(x, y, w - 1, h - 1, light)
        return self.rect(x + 1, y + 1, w - 2, h - 2, middle)

    def ball(self, x: int, y: int, w: int, h: int, shades: str) -> Picture:
        """An ellipse, shaded from light at the top left to dark."""

        def color_at(i: int, j: int) -> str:
            u, v = (2 * i + 1) / w - 1, (2 * j + 1) / h - 1
            shade = int(((u + 0.35) ** 2 + (v + 0.4) ** 2) ** 0.5 / 1.6 * len(shades))
            return shades[min(shade, len(shades) - 1)] if u * u + v * v <= 1 else CLEAR

        return self.paint(x, y, w, h, color_at)

    def gradient(self, x: int, y: int, w: int, h: int, shades: str) -> Picture:
        steps = len(shades) - 1
        return self.paint(x, y, w, h, lambda i, j: shades[int(j / h * steps + DITHER[j % 4 * 4 + i % 4] / 16)])

    def speckle(self, x: int, y: int, w: int, h: int, color: str, share: float) -> Picture:
        return self.paint(x, y, w, h, lambda i, j: color if noise(x + i + ord(color), y + j) < share else CLEAR)

    def bricks(self, x: int, y: int, w: int, h: int, shades: str, size: int = 8) -> Picture:
        for row in range(0, h, size):
            course = Picture(w, min(size, h - row))
            for left in range(-(row // size % 2) * size, w, 2 * size):
                course.panel(left, 0, 2 * size, size, shades)
            self.stamp(course, x, y + row)
        return self

    def ridge(self, top_at: Callable[[int], float], light: str, color: str) -> Picture:
        """Fills everything under a skyline."""
        for x in range(self.w):
            top = round(top_at(x))
            self.rect(x, top, 1, self.h, color).rect(x, top, 1, 1, light)
        return self

    def stamp(self, other: Picture, x: int = 0, y: int = 0) -> Picture:
        return self.paint(x, y, other.w, other.h, other.at)

    def outline(self, color: str = "k") -> Picture:
        def edge(x: int, y: int) -> str:
            beside = self.at(x - 1, y) + self.at(x + 1, y) + self.at(x, y - 1) + self.at(x, y + 1)
            return color if self.at(x, y) == CLEAR and beside.strip(CLEAR) else CLEAR

        return self.stamp(Picture(self.w, self.h).paint(0, 0, self.w, self.h, edge))

    def save(self, path: Path) -> None:
        def chunk(kind: bytes, data: bytes) -> bytes:
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        index = {color: number for number, color in enumerate([CLEAR, *PALETTE])}
        lines = b"".join(bytes([0, *(index[color] for color in row)]) for row in self.rows)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", struct.pack(">IIBBBBB", self.w, self.h, 8, 3, 0, 0, 0))
            + chunk(b"PLTE", bytes.fromhex(PALETTE["k"] + "".join(PALETTE.values())))
            + chunk(b"tRNS", b"\0")
            + chunk(b"IDAT", zlib.compress(lines, 9))
            + chunk(b"IEND", b"")
        )


def grid(text: str) -> Picture:
    """Rows of the palette's letters, with white space between them."""
    rows = text.split()
    picture = Picture(max(map(len, rows)), len(rows))
    return picture.paint(0, 0, picture.w, picture.h, lambda x, y: rows[y].ljust(picture.w, CLEAR)[x])


def sprite(text: str) -> Picture:
    """A grid with an outline, in the middle of 16 by 16 pixels."""
    shape = grid(text)
    return Picture(16, 16).stamp(shape, (16 - shape.w) // 2, (16 - shape.h) // 2).outline()


def sheet(frames: Sequence[Picture], columns: int = 0) -> Picture:
    columns = columns or len(frames)
    w, h = frames[0].w, frames[0].h
    whole = Picture(w * columns, h * -(-len(frames) // columns))
    for number, frame in enumerate(frames):
        whole.stamp(frame, number % columns * w, number // columns * h)
    return whole


LETTERS = {
    "A": ".www. w...w wwwww w...w w...w", "C": ".www w w w .www", "D": "wwww. w...w w...w w...w wwww.",
    "E": "wwww w www w wwww", "F": "wwww w www w w", "I": "www .w .w .w www", "K": "w..w w.w ww w.w w..w",
    "L": "w w w w wwww", "O": ".www. w...w w...w w...w .www.", "R": "www. w..w www. w.w w..w",
    "T": "wwwww ..w ..w ..w ..w", "U": "w..w w..w w..w w..w .ww.", "W": "w...w w...w w.w.w w.w.w .w.w.",
    " ": "..",
}  # fmt: skip


def logo(text: str, scale: int, shades: str, shadow: str) -> Picture:
    """Big bold letters, shaded from top to bottom."""
    letters = [grid(LETTERS[letter]) for letter in text]
    face = Picture(sum(letter.w + 1 for letter in letters) * scale + 6, 5 * scale + 9)
    left = 0
    for letter in letters:
        for x, y in ((x, y) for x in range(letter.w) for y in range(5) if letter.at(x, y) != CLEAR):
            face.rect(2 + (left + x) * scale, 2 + y * scale, scale + 2, scale + 2, "w")
        left += letter.w + 1
    w, h = face.w, face.h
    fill = Picture(w, h).gradient(0, 0, w, h - 4, shades)
    whole = Picture(w, h).paint(0, 3, w, h, lambda x, y: CLEAR if face.at(x, y) == CLEAR else shadow)
    return whole.paint(0, 0, w, h, lambda x, y: CLEAR if face.at(x, y) == CLEAR else fill.at(x, y)).outline()
