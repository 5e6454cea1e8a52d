"""Checks the arguments other than puzzles."""

import numbers
import operator
import os
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeAlias, TypeVar

Errors: TypeAlias = Literal["raise", "status"]
WholeRange: TypeAlias = int | tuple[int | None, int | None]
RatingRange: TypeAlias = float | tuple[float | None, float | None]

_End = TypeVar("_End")


def whole(name: str, value: Any, least: int = 0, most: int = 2**63 - 1) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    number = operator.index(value)
    if not least <= number <= most:
        bound = f"at least {least}" if number < least else f"at most {most}"
        raise ValueError(f"{name} must be {bound}, not {number}")
    return number


def tenths(name: str, value: object) -> int:
    """A rating such as 2.3, as the native code counts it."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    scaled = float(value) * 10
    if not 0 <= scaled < 2**63 or abs(scaled - round(scaled)) >= 1e-4:
        raise ValueError(f"{name} takes ratings such as 2.3, not {value}")
    return round(scaled)


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else whole("threads", threads, 1, 1024)


def allows_damage(errors: Errors) -> bool:
    if errors not in ("raise", "status"):
        raise ValueError(f"errors must be 'raise' or 'status', not {errors!r}")
    return errors == "status"


def seed_or_drawn(seed: int | None) -> int:
    """Forked processes draw different seeds."""
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    return whole("seed", seed, 0, 2**64 - 1)


def names(given: str | Iterable[str]) -> list[str]:
    """A sequence of names, or one string with commas between them."""
    return given.split(",") if isinstance(given, str) else list(given)


def ends(
    name: str, given: object, check: Callable[[str, Any], _End]
) -> tuple[_End | None, _End | None] | None:
    """The ends of a range that is one value or a pair."""
    if given is None:
        return None
    pair = given if isinstance(given, tuple | list) else (given, given)
    if len(pair) != 2 or all(end is None for end in pair):
        raise ValueError(f"{name} must be one value or (low, high) with an end, not {given!r}")
    low, high = (None if end is None else check(name, end) for end in pair)
    return low, high
