"""Holds the JSON Schema against the reader: a file is valid exactly if it can be read."""

import copy
import json
import random
import re
import subprocess
import sys
import unittest
from pathlib import Path

from jsonschema import Draft7Validator

ROOT = Path(__file__).resolve().parents[2]
READER = sys.argv.pop(1)
SCHEMA = json.loads((ROOT / "resources/schema/loops.schema.json").read_bytes())
SAMPLE = json.loads((ROOT / "tests/ship/every_field.loops.json").read_bytes())

# The reader refuses these for what no schema can see. docs/format.md has the limits.
BEYOND_A_SCHEMA = {"field-twice", "frames-too-deep", "params-too-deep"}

GONE = object()
BOUNDS = [0, 1, 1000, 1024, 16384, 10**9, -(10**9), 2**31 - 1, -(2**31)]
NUMBERS = [bound + step for bound in BOUNDS for step in (-1, 0, 1)] + [0.5, -0.5, 1.0, 1e300]
TEXTS = ["", " ", "a b", " a", "a\t", "a\n", "a\rb", "a\u00a0", "\u3000", "\u200ba", "a\u0085", "a\u001f",
         "я" * 1000, "😀" * 1000, "a" * 1001, "loopgraph", "LoopGraph", "push\n"]
WORDS = re.findall(r'"([a-z-]+)"', (ROOT / "core/model/vocabulary.hpp").read_text(encoding="utf-8"))
OTHERS = [GONE, None, True, False, 1, "a", [], [1], [1, 2], [1, 2, 3], ["a"], [{}], {}, {"key": "A"},
          {"key": "A", "after": 1}, {"x-key": "A"}]


def verdicts(files):
    answer = subprocess.run([READER], input=b"".join(file + b"\0" for file in files), stdout=subprocess.PIPE,
                            check=True).stdout.decode().split()
    assert len(answer) == len(files)
    return answer


def nodes(value, path=()):
    yield path, value
    if isinstance(value, (dict, list)):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from nodes(child, path + (key,))


def changed(game, path, value):
    """A copy that shares all but the way to the change."""
    if not path:
        return value
    game = copy.copy(game)
    if len(path) == 1 and value is GONE:
        del game[path[0]]
    else:
        game[path[0]] = value if len(path) == 1 else changed(game[path[0]], path[1:], value)
    return game


def alone(game, path):
    """Without the lists that the path does not lead into, which only cost time."""
    return {name: value for name, value in game.items() if name == path[0] or not isinstance(value, list)}


def real_files():
    return sorted(path for folder in ("resources", "tests") for path in (ROOT / folder).rglob("*.loops.json"))


class SchemaTest(unittest.TestCase):
    def assert_agreement(self, cases, schema=SCHEMA, valid=("read", "unknown")):
        validator = Draft7Validator(schema)
        found = verdicts([json.dumps(game).encode() for _, game in cases])
        differing = [(name, verdict) for (name, game), verdict in zip(cases, found)
                     if validator.is_valid(game) != (verdict in valid)]
        self.assertEqual(differing[:10], [])
        self.assertTrue({"read", "refused"} <= set(found))

    def test_is_a_schema_that_describes_every_field(self):
        Draft7Validator.check_schema(SCHEMA)
        fields = {path[-1]: node for path, node in nodes(SCHEMA) if path[-2:-1] == ("properties",)}
        self.assertEqual([name for name, field in fields.items() if "description" not in field], [])
        self.assertEqual(set(fields) - {path[-1] for path, _ in nodes(SAMPLE) if path}, set())
        self.assertEqual(verdicts([json.dumps(SAMPLE).encode()]), ["read"])

    def test_cases_and_examples(self):
        cases = []
        for path in real_files():
            if path.name.split(".")[0] in BEYOND_A_SCHEMA:
                self.assertEqual(verdicts([path.read_bytes()]), ["refused"], path.name)
                continue
            try:
                cases.append((path.name, json.loads(path.read_bytes())))
            except (ValueError, RecursionError):
                self.assertEqual(verdicts([path.read_bytes().replace(b"\0", b"")]), ["refused"], path.name)
        self.assertGreater(len(cases), 50)
        self.assert_agreement(cases)

        # Closed to other fields, it must refuse just the files that the reader warns of.
        closed = copy.deepcopy(SCHEMA)
        for _, node in list(nodes(closed)):
            if isinstance(node, dict) and "properties" in node and "additionalProperties" not in node:
                node.update(additionalProperties=False, patternProperties={r"^(x-|\$schema$)": {}})
        self.assert_agreement(cases, closed, valid=("read",))

    def test_every_field_at_its_bounds_and_with_every_type(self):
        cases = []
        for path, old in list(nodes(SAMPLE))[1:]:
            values = OTHERS + (TEXTS if isinstance(old, str) else NUMBERS if type(old) in (int, float) else [])
            if old in WORDS:
                values = values + WORDS + [word.upper() for word in WORDS]
            cases += [((path, value), changed(alone(SAMPLE, path), path, value)) for value in values]
        self.assert_agreement(cases)

    def test_seeded_mutations(self):
        chance = random.Random(1)
        games = [SAMPLE] + [json.loads(path.read_bytes()) for path in (ROOT / "resources/templates").glob("*.loops.json")]
        games.sort(key=json.dumps)
        cases = []
        for _ in range(400):
            game = chance.choice(games)
            changes = []
            for _ in range(chance.randint(1, 3)):
                places = list(nodes(game))[1:]
                path, value = chance.choice(places)[0], chance.choice(
                    chance.choice([OTHERS, NUMBERS, TEXTS, [node for _, node in places]]))
                game = changed(game, path, value)
                changes.append((path, value))
            cases.append((changes, game))
        self.assert_agreement(cases)


unittest.main()
