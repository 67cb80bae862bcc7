"""Checks the #include lines of the libraries and of gsgc against layers.yaml."""

import re
import sys
from pathlib import Path

from ruamel.yaml import YAML

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
INCLUDE = re.compile(r'\s*#\s*include\s*["<](.+?)[">]')
SOURCE_ENDINGS = {".c", ".cpp", ".h", ".hpp", ".inc"}


def folder_of(path, folders):
    """The name under which layers.yaml knows a file's folder."""
    parts = Path(path).parent.parts
    shortest = 2 if parts[0] in ("compiler", "vm") else 1
    while len(parts) > shortest and "/".join(parts) not in folders:
        parts = parts[:-1]
    return "/".join(parts)


def find_header(name, source):
    """The path of an included file. None if it is generated, or belongs to another project."""
    for base in (source.parent, ROOT, ROOT / "compiler/include", ROOT / "vm/include"):
        path = (base / name).resolve()
        if path.is_file() and path.is_relative_to(ROOT):
            return path.relative_to(ROOT).as_posix()
    return None


def list_includes():
    """Yields the file, the line number and the header of each include of the project's own."""
    for top in ("schema", "vm", "compiler", "cli"):
        for source in sorted((ROOT / top).rglob("*")):
            if source.suffix not in SOURCE_ENDINGS:
                continue
            for number, line in enumerate(source.read_text("utf-8").splitlines(), 1):
                match = INCLUDE.match(line)
                header = match and find_header(match[1], source)
                if header:
                    yield source.relative_to(ROOT).as_posix(), number, header


def check_order(folders):
    above = set()
    for folder, allowed in folders.items():
        if not (ROOT / folder).is_dir():
            yield f"layers.yaml: there is no folder {folder}"
        for other in sorted(set(allowed) - above):
            yield f"layers.yaml: {folder} names {other}, which is not above it"
        above.add(folder)


def check_includes(folders):
    for source, number, header in list_includes():
        own, other = folder_of(source, folders), folder_of(header, folders)
        if own not in folders:
            yield f"{source}:{number}: {own} is not in tests/layers/layers.yaml"
        elif other != own and other not in folders[own]:
            yield f"{source}:{number}: {own} may not include {header}"


def main():
    folders = YAML(typ="safe").load(HERE / "layers.yaml")["folders"]
    problems = [*check_order(folders), *check_includes(folders)]
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
