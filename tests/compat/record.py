#!/usr/bin/env python3
"""Records what a release promises: record.py SNAG FOLDER. See README.md."""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

KINDS = {bool: "boolean", int: "number", float: "number", str: "string", list: "array",
         dict: "object", type(None): "null"}


def run(line: str, folder: Path) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(["bash", "-c", line], cwd=folder, capture_output=True, text=True)


def lines_of(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if line and line[0] != "#"]


def options(command: str, folder: Path) -> Iterator[str]:
    text = run(f"{command} --help", folder).stdout
    for form, value in re.findall(r"^  ((?:-., )?--\S+)( \S)?", text, re.M):
        yield f"{command}\t{form}\t{'value' if value else 'switch'}"
    listed = re.search(r"^Commands:\n(.*?)\n\n", text, re.M | re.S)
    for name in re.findall(r"^  (\S+)", listed[1] if listed else "", re.M):
        yield from options(f"{command} {name}", folder)


def keys(value: object, path: str) -> Iterator[str]:
    if path:
        yield f"{path}\t{KINDS[type(value)]}"
    if isinstance(value, dict):
        for key, member in value.items():
            yield from keys(member, f"{path}/{key}")
    elif isinstance(value, list):
        for member in value:
            yield from keys(member, f"{path}/*")


def answers(folder: Path) -> Iterator[str]:
    for line in lines_of(folder / "commands.txt"):
        done = run(f"{line} --format json", folder)
        yield f"$ {done.returncode}\t{line}"
        if done.stdout:
            yield from sorted(set(keys(json.loads(done.stdout), "")))


def main() -> None:
    snag, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    os.environ["PATH"] = f"{snag.parent}{os.pathsep}{os.environ['PATH']}"
    for line in lines_of(folder / "store.txt"):
        run(line, folder).check_returncode()
    (folder / "options.txt").write_text("".join(f"{line}\n" for line in options("snag", folder)))
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch) / "copy"))
        (folder / "keys.txt").write_text("".join(f"{line}\n" for line in answers(copy)))
        (folder / "contents.txt").write_text("".join(
            f"{line}\t{json.dumps(json.loads(run(f'{line} --format json', copy).stdout))}\n"
            for line in lines_of(folder / "open.txt")))


if __name__ == "__main__":
    main()
