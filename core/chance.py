"""Chance that follows from a seed alone, so that one seed gives one season on any database."""

import hashlib
import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def derive_seed(seed: int, purpose: str, *ordinals: int | str) -> int:
    """A 63-bit number for one use of chance. Ordinals are turns, planet numbers or names, never primary keys."""
    message = "\x1f".join(str(part) for part in (seed, purpose, *ordinals))
    return int.from_bytes(hashlib.blake2b(message.encode(), digest_size=8).digest()) >> 1


def stream(seed: int, purpose: str, *ordinals: int | str) -> random.Random:
    return random.Random(derive_seed(seed, purpose, *ordinals))


def draw(sorted_candidates: Sequence[T], seed: int, purpose: str, *ordinals: int | str) -> T:
    return sorted_candidates[derive_seed(seed, purpose, *ordinals) % len(sorted_candidates)]
