# Sourced by `run` and `test`: moves to the project's root, and finds a Python and the programs unpacked in .tools.
cd "$(dirname "$0")/.."

for python in python3 python3.14 python3.13 python3.12 python3.11 python ""; do
    [ -n "$python" ] || { echo "Kibitz needs Python 3.11 or newer: see https://www.python.org/downloads/" >&2; exit 1; }
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
done

PATH="$PATH:/usr/games:/usr/sbin:$PWD/.tools/usr/games:$PWD/.tools/usr/sbin"
export PATH
