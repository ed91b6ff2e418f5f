"""A small synthesizer: effects as WAV, and music as Ogg Vorbis."""

import math
import struct
import subprocess
import wave
from collections.abc import Callable
from pathlib import Path

from pixels import noise

RATE = 22050
Wave = Callable[[float], float]  # The level after that many cycles.
Samples = list[float]


def pulse(cycles: float) -> float:
    return sum(math.sin(math.tau * cycles * n) / n for n in (1, 2, 3, 5)) * 0.5


def triangle(cycles: float) -> float:
    return abs(cycles % 1 * 4 - 2) - 1


def bell(cycles: float) -> float:
    return 0.8 * math.sin(math.tau * cycles) + 0.2 * math.sin(math.tau * cycles * 4)


def hiss(cycles: float) -> float:
    return noise(int(cycles * 8)) * 2 - 1


def sweep(shape: Wave, start: float, end: float, seconds: float) -> Samples:
    """A tone that slides between two frequencies as it dies away."""
    count = int(seconds * RATE)
    samples, cycles = [], 0.0
    for i in range(count):
        cycles += start * (end / start) ** (i / count) / RATE
        samples.append(shape(cycles) * min(1, i / 60) * (1 - i / count) ** 1.5)
    return samples


def tune(shape: Wave, notes: str, beat: float, ring: float = 1) -> Samples:
    """Notes such as `C5` and `F#4`, one a beat. `-` is a rest, and each note sounds for `ring` beats."""
    names = notes.split()
    samples = [0.0] * int((len(names) + ring - 1) * beat * RATE + 2)
    for number, name in enumerate(names):
        if name != "-":
            semitones = "C.D.EF.G.A.B".index(name[0]) + ("#" in name) + 12 * int(name[-1])
            pitch = 440 * 2 ** ((semitones - 57) / 12)
            for i, level in enumerate(sweep(shape, pitch, pitch, beat * ring), int(number * beat * RATE)):
                samples[i] += level
    return samples


def encode(samples: Samples, volume: float) -> bytes:
    gain = 32767 * volume / max(map(abs, samples))
    return struct.pack(f"<{len(samples)}h", *(round(level * gain) for level in samples))


def save_effects(folder: Path, **effects: Samples) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, samples in effects.items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(encode(samples, 0.35))


def save_music(path: Path, beat: float, lead: Wave, melody: str, bass: str, loudness: float = 0.6) -> None:
    """The bass has a note for every two of the melody. What rings past the end is heard at the start."""
    mix = [0.0] * int(len(melody.split()) * beat * RATE)
    voice, low = tune(lead, melody, beat, 2.5), tune(triangle, bass, 2 * beat, 1.2)
    for samples, volume, delay in ((voice, 1.0, 0.0), (voice, 0.25, 3 * beat), (low, 0.9, 0.0)):
        for i, level in enumerate(samples, int(delay * RATE)):
            mix[i % len(mix)] += level * volume
    command = ["oggenc", "--quiet", "--raw", "--raw-chan=1", f"--raw-rate={RATE}", "--serial=1", "-q", "1"]
    subprocess.run([*command, "-o", str(path), "-"], input=encode(mix, loudness), check=True)
