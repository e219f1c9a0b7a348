"""What the benchmarks share: running the built snag, and their usual options."""

import argparse
import json
import pathlib
import subprocess
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parent.parent
SNAG = ROOT / "build" / "snag"
GROUPS = {"tuning": ("dm2", "dm3", "dm4"), "held out": ("dm6", "lqdm2")}  # of Argus's maps
ARGUS_MAPS = [name for names in GROUPS.values() for name in names]

Options = argparse.Namespace


def usual_parser(description: str | None, corpus_holds: str = "") -> argparse.ArgumentParser:
    """With `corpus_holds`, it takes the corpus, which must have a folder of that name."""
    def corpus(path: str) -> pathlib.Path:
        if not pathlib.Path(path, corpus_holds).is_dir():
            raise argparse.ArgumentTypeError(f"{path} has no {corpus_holds}/ folder")
        return pathlib.Path(path)

    parser = argparse.ArgumentParser(description=description)
    if corpus_holds:
        parser.add_argument("corpus", type=corpus, help=f"holds {corpus_holds}/")
    parser.add_argument("--snag", default=SNAG)
    return parser


def run(options: Options, *words: object) -> str:
    command = [str(word) for word in (options.snag, *words, "--jobs", getattr(options, "jobs", 1))]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout


def ask(options: Options, *words: object) -> Any:
    return json.loads(run(options, *words, "--format", "json"))
