"""Where the real files are. They are not part of the project, since their licences vary."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPUS = Path(os.environ.get("KIBITZ_CORPUS", ROOT.parent / "shared"))


def corpus_path(name: str) -> Path:
    path = CORPUS / name
    if not path.exists():
        raise SystemExit(f"{path} is missing. Set KIBITZ_CORPUS to the folder that holds data/ and expected/.")
    return path
