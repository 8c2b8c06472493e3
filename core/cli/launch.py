"""Starts the app, from a checkout or an installed package."""

import os
import subprocess
import sys
from pathlib import Path

_CORE = Path(__file__).resolve().parent.parent
APP = _CORE.parent / "server.py"


def start_app(options: list[str]) -> int:
    # -P keeps a `core` or `pages` in the current folder from shadowing ours.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(APP), *options]
    if os.name == "posix":
        os.execv(sys.executable, command)  # Becomes the server, so that signals reach it.
    return subprocess.call(command)
