"""Memory and processor time of a process with all its children, on Linux."""

import os
from pathlib import Path


def family_of(pid: int) -> list[int]:
    children = [
        int(child)
        for task in Path(f"/proc/{pid}/task").glob("*/children")
        for child in task.read_text().split()
    ]
    return [pid, *(member for child in children for member in family_of(child))]


def megabytes(pid: int, measure: str = "VmRSS") -> float:
    """Resident memory, with shared libraries counted once for each process; "VmHWM" sums the peaks."""
    lines = (
        line for member in family_of(pid) for line in Path(f"/proc/{member}/status").read_text().splitlines()
    )
    return sum(int(line.split()[1]) for line in lines if line.startswith(f"{measure}:")) * 1024 / 1e6


def processor_seconds(pid: int) -> float:
    stats = (Path(f"/proc/{member}/stat").read_text().rpartition(")")[2].split() for member in family_of(pid))
    return sum(int(fields[11]) + int(fields[12]) for fields in stats) / os.sysconf("SC_CLK_TCK")
