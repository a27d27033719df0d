"""Timing, memory, and saying whether a target holds."""

import time
from collections.abc import Callable
from pathlib import Path

MOST_MEGABYTES = 400


def timed(work: Callable[..., object], **arguments: object) -> float:
    began = time.perf_counter()
    work(**arguments)
    return time.perf_counter() - began


def peak_megabytes(process_id: int) -> float:
    """The most memory that a process has ever had resident. Only Linux keeps this for other processes."""
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def at_least(label: str, figure: float, target: float) -> bool:
    return _judge(label, figure, f"at least {target:g}", figure >= target)


def at_most(label: str, figure: float, target: float) -> bool:
    return _judge(label, figure, f"at most {target:g}", figure <= target)


def _judge(label: str, figure: float, target: str, holds: bool) -> bool:
    print(f"{'holds ' if holds else 'MISSED'} {label}: {figure:.2f} ({target})", flush=True)
    return holds
