"""Writes the pictures and sounds of the example games, which are kept in git: no build runs this.

    python3 -B resources/art/make.py [platformer] [blocks] [puzzle] [mystery]

It needs Python 3.10 and `oggenc` from vorbis-tools, and for the mystery `rsvg-convert` and ImageMagick.
"""

import importlib
import sys
from pathlib import Path

if __name__ == "__main__":
    for name in sys.argv[1:] or ["platformer", "blocks", "puzzle", "mystery"]:
        folder = Path(__file__).resolve().parent.parent / "examples" / name
        game = importlib.import_module(name)
        game.draw(folder / "art")
        game.compose(folder / "sound")
