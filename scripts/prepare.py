"""Makes `.venv` and fetches the programs that the app or the tests need. It runs on a bare Python."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV, TOOLS = ROOT / ".venv", ROOT / ".tools"
PYTHON = VENV / "bin" / "python"
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def succeeds(*command: object, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else None
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    try:
        return not subprocess.call([str(word) for word in command], stdout=output, stderr=output, env=environment)
    except OSError:
        return False


def unpack(package: str) -> bool:
    """Unpacks a Debian package and what it lacks into `.tools`, which needs no root and starts no service."""
    with tempfile.TemporaryDirectory() as folder:
        lists, archives = Path(folder, "lists"), Path(folder, "archives")
        for place in (lists, archives):
            (place / "partial").mkdir(parents=True)
        settings = (
            f"Dir::State::Lists={lists}",
            f"Dir::Cache={folder}",
            "Debug::NoLocking=1",
            "APT::Sandbox::User=root",
        )
        apt = ("apt-get", "-qq", *(f"-o{setting}" for setting in settings))
        succeeds(*apt, "update", quiet=True)  # It also fails for a source that we do not need.
        if not succeeds(*apt, "install", "--download-only", "--reinstall", "--no-install-recommends", package):
            return False
        return all(succeeds("dpkg", "-x", archive, TOOLS) for archive in archives.glob("*.deb"))


def install_program(package: str) -> None:
    print(f"Fetching {package}…", flush=True)
    if not (unpack(package) if shutil.which("apt-get") else succeeds("brew", "install", package)):
        print(f"{package} could not be installed. Carrying on without it.", file=sys.stderr)


def make_venv() -> None:
    if succeeds(PYTHON, "-m", "pip", "--version", quiet=True) or succeeds(
        sys.executable, "-m", "venv", "--clear", VENV, quiet=True
    ):
        return
    # Debian leaves pip out of its Python, but pip's wheel can install itself.
    if succeeds(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV) and unpack("python3-pip-whl"):
        wheel = next(TOOLS.glob("usr/share/python-wheels/pip-*.whl"))
        if succeeds(PYTHON, wheel / "pip", "install", "--quiet", "--no-index", wheel):
            return
    raise SystemExit(
        "Python could not make a virtual environment. Install its venv module (python3-venv), and try again."
    )


def install_requirements(file: str) -> None:
    wanted = "".join(path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("requirements*.txt")))
    stamp = VENV / f"installed-{file}"
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != wanted:
        print(f"Installing {file}…", flush=True)
        if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", ROOT / file):
            raise SystemExit("The Python packages could not be installed: see the messages above.")
        stamp.write_text(wanted, encoding="utf-8")


def install_browser() -> None:
    if any(map(shutil.which, BROWSERS)):
        return
    as_root = os.geteuid() == 0 and succeeds("apt-get", "-qq", "update")
    for package in ("chromium-headless-shell", "chromium") if as_root else ():  # The first is much the smaller.
        if succeeds("apt-get", "-qq", "install", package) and any(map(shutil.which, BROWSERS)):
            return
    succeeds(PYTHON, "-m", "playwright", "install", "chromium")


def postgres_folder() -> Path | None:
    """Debian keeps the server's programs off the path."""
    found = (program for root in (Path("/"), TOOLS) for program in root.glob("usr/lib/postgresql/*/bin/initdb"))
    program = next(found, None) or shutil.which("initdb")
    return Path(program).parent if program else None


def main(purpose: str) -> None:
    make_venv()
    install_requirements("requirements.txt")
    if not shutil.which(os.environ.get("KIBITZ_ENGINE") or "stockfish"):
        install_program("stockfish")
    if purpose == "test":
        install_requirements("requirements-dev.txt")
        install_browser()
        if not postgres_folder():
            install_program("postgresql")
        for server in ("nginx", "pgbouncer"):
            if not shutil.which(server):
                install_program(server)


if __name__ == "__main__":
    main(sys.argv[1])
