"""Real PostgreSQL, PgBouncer and nginx on loopback."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from scripts import serving
from scripts.prepare import ROOT, TOOLS, postgres_folder
from tests.helpers import missing

LIBRARIES = {"LD_LIBRARY_PATH": os.pathsep.join(map(str, TOOLS.glob("usr/lib/*-linux-gnu")))}


@contextmanager
def postgres():
    programs, port = postgres_folder() or missing("PostgreSQL"), serving.free_port()
    with tempfile.TemporaryDirectory() as folder:
        # It refuses to run as root, and another user may not be able to reach the checkout.
        as_user = []
        if os.geteuid() == 0:
            as_user = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]
            if programs.is_relative_to(TOOLS):
                shutil.copytree(
                    TOOLS / "usr",
                    Path(folder, "usr"),
                    symlinks=True,
                    ignore=shutil.ignore_patterns("games", "locale", "libLLVM*"),
                )
                programs = Path(folder) / programs.relative_to(TOOLS)
            shutil.chown(folder, "nobody")
        libraries = {
            "LD_LIBRARY_PATH": os.pathsep.join(
                [*map(str, Path(folder).glob("usr/lib/*-linux-gnu")), *LIBRARIES.values()]
            ),
            "LC_ALL": "C",
        }
        run = {"cwd": folder, "env": os.environ | libraries, "capture_output": True}
        subprocess.run(
            [*as_user, programs / "initdb", "-D", "data", "-U", "kibitz", "-A", "trust", "-E", "UTF8", "--no-sync"],
            check=True,
            **run,
        )
        command = [
            *as_user,
            programs / "postgres",
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            port,
            "-k",
            "",
            "-c",
            "fsync=off",
        ]
        with serving.listening(command, port, Path(folder), libraries, stop=signal.SIGINT) as server:
            while "ready to accept" not in server.log.read_text():
                time.sleep(0.05)
            yield f"postgresql://kibitz@127.0.0.1:{port}/postgres"


@contextmanager
def pgbouncer(postgres_url):
    """In transaction mode, where each transaction may get another connection to the server."""
    program = shutil.which("pgbouncer") or missing("PgBouncer")
    port = serving.free_port()
    settings = [
        "[databases]",
        f"postgres = host=127.0.0.1 port={urlsplit(postgres_url).port} user=kibitz",
        "[pgbouncer]",
        "listen_addr = 127.0.0.1",
        f"listen_port = {port}",
        "unix_socket_dir =",
        "auth_type = any",
        "pool_mode = transaction",
        "server_round_robin = 1",
    ]
    if os.geteuid() == 0:
        settings.append("user = nobody")  # It refuses to run as root.
    version = subprocess.check_output([program, "--version"], env=os.environ | LIBRARIES, text=True)
    if tuple(map(int, re.search(r"(\d+)\.(\d+)", version).groups())) >= (1, 21):
        settings.append("max_prepared_statements = 0")  # Like the poolers that cannot track them.
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pgbouncer.ini")
        file.write_text("\n".join(settings))
        with serving.listening([program, file], port, settings=LIBRARIES, stop=signal.SIGQUIT):
            yield f"postgresql://kibitz@127.0.0.1:{port}/postgres"


@contextmanager
def nginx(replicas):
    """With the configuration in the docs, changed only in its ports and folders."""
    program, port = shutil.which("nginx") or missing("nginx"), serving.free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        site = (
            (ROOT / "docs/nginx.conf")
            .read_text()
            .replace("/var/cache", folder)
            .replace("listen 80", f"listen 127.0.0.1:{port}")
        )
        for default, replica in zip((":8501", ":8502"), replicas, strict=True):
            site = site.replace(f"{default};", f":{replica.port};")
        scratch = "".join(
            f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        Path(folder, "nginx.conf").write_text(
            f"daemon off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch}\n{site} }}"
        )
        with serving.listening(
            [program, "-e", "stderr", "-c", f"{folder}/nginx.conf"], port, settings=LIBRARIES
        ) as server:
            yield server
