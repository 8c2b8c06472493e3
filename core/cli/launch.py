"""Starts the app, from a checkout or an installed package."""

import os
import subprocess
import sys
from pathlib import Path

APP = Path(__file__).resolve().parents[2] / "app.py"


def start_app(options: list[str]) -> int:
    # -P keeps a `core` or `pages` in the current folder from shadowing ours.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(APP), *options]
    if os.name == "posix":
        os.execv(sys.executable, command)
    return subprocess.call(command)
