"""validate.py GSGC: tests the schemas that `gsgc schema` writes with an independent validator.

Files are read as YAML 1.2, which is how an editor reads them.
"""

import functools
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from jsonschema import Draft7Validator
from jsonschema.exceptions import best_match
from ruamel.yaml import YAML

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
GSGC = Path(sys.argv[1]).resolve()

# All the YAML files in these folders are right.
FOLDERS = ["examples", "compiler/systems", "tests/cases", "tests/frozen", "tests/language"]
NAMED_BLOCK = re.compile(r"^```yaml\n(# (\S+\.yaml)([^\n]*)\n.*?)^```", re.MULTILINE | re.DOTALL)


def load(text):
    return YAML(typ="safe", pure=True).load(text)


def gsgc(*arguments):
    return subprocess.run([GSGC, *arguments], capture_output=True, encoding="utf-8", check=False)


@functools.cache
def validator_of(schema_text):
    schema = json.loads(schema_text)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


@functools.cache
def schema_for(*arguments):
    outcome = gsgc("schema", *arguments)
    if outcome.returncode != 0:
        raise AssertionError(outcome.stderr)
    return validator_of(outcome.stdout)


def is_variant(path, document):
    base = path.parent / str(document.get("extends"))
    if not base.is_file():
        return False
    extended = load(base.read_text("utf-8"))
    return "system" in extended or is_variant(base, extended)


def find_mistake(path):
    """What the schema for that kind of file has against it, or None."""
    document = load(path.read_text("utf-8"))
    system = document.get("system")
    if path.name.endswith((".test.yaml", "scenario.yaml")):
        schema = schema_for("--for", "scenario")
    elif system is None and is_variant(path, document):
        schema = schema_for(path)
    elif system is None:
        schema = schema_for("--for", "system")
    else:
        is_built_in = isinstance(system, str) and "." not in system
        schema = schema_for(system if is_built_in else path)
    return best_match(schema.iter_errors(document))


def files_of_rows(paths):
    """The files that those name as a table's rows, for which there is no schema."""
    found = set()
    for path in paths:
        tables = load(path.read_text("utf-8")).get("data") or {}
        found |= {path.parent / rows for rows in tables.values() if isinstance(rows, str)}
    return found


def describe(mistake):
    return f"{mistake.json_path}: {mistake.message}"


class Schemas(unittest.TestCase):
    def expect_accepted(self, path, label):
        with self.subTest(label):
            mistake = find_mistake(path)
            if mistake is not None:
                self.fail(describe(mistake))

    def test_accept_the_files_of_the_repository(self):
        for folder in FOLDERS:
            paths = sorted((ROOT / folder).rglob("*.yaml"))
            self.assertTrue(paths, folder)
            for path in sorted(set(paths) - files_of_rows(paths)):
                self.expect_accepted(path, str(path.relative_to(ROOT)))

    def test_accept_the_examples_in_the_manual(self):
        count = 0
        for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "examples").symlink_to(ROOT / "examples")
                for text, name, remark in NAMED_BLOCK.findall(page.read_text("utf-8")):
                    path = Path(folder, name)
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_text(text, "utf-8")
                    if "mistake" not in remark:
                        self.expect_accepted(path, f"{page.name}: {name}")
                        count += 1
        self.assertGreater(count, 0)

    def test_refuse_what_gsgc_refuses(self):
        for case in load((HERE / "mistakes.yaml").read_text("utf-8")):
            with self.subTest(case["file"]), tempfile.TemporaryDirectory() as folder:
                path = Path(folder, case.get("name", "graph.yaml"))
                path.write_text(json.dumps(case["file"]), "utf-8")
                mistake = find_mistake(path)
                self.assertIsNotNone(mistake)
                self.assertIn(case["error"], describe(mistake))
                command = "test" if path.name.endswith(".test.yaml") else "check"
                self.assertEqual(gsgc(command, path).returncode, 1)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
