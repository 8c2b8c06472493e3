"""How many cores this process may really use. A container sees all of its host's, and is given a few."""

import math
import os
from pathlib import Path

_CONTROL_GROUP = Path("/sys/fs/cgroup")
# The files that hold a quota of CPU time and its period, in the two versions of Linux's control groups.
_QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


def usable_cores(control_group: Path = _CONTROL_GROUP) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in _QUOTA_FILES:
        try:
            quota, period = map(int, " ".join((control_group / name).read_text() for name in names).split())
        except (OSError, ValueError):  # There is no such file, or it says "max".
            continue
        if quota > 0 and period > 0:
            return min(cores, math.ceil(quota / period))
    return cores


CORES = usable_cores()
