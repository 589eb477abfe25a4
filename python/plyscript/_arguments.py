"""Checks of plain arguments, so that a slip gets a message that names the argument."""

import math
import numbers
import operator
from collections.abc import Iterable
from typing import SupportsIndex

from ._errors import ArgumentTypeError, UsageError

MOST_IN_64_BITS = 2**64 - 1


def wrong_type(name: str, wanted: str, value: object) -> ArgumentTypeError:
    return ArgumentTypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def whole(name: str, value: object, least: int = 0, most: int = MOST_IN_64_BITS) -> int:
    """An integer of Python's or NumPy's, within a range."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise wrong_type(name, "an integer", value)
    try:
        number = operator.index(value)
    except TypeError:
        # Every array claims to be an index, and only some are.
        raise wrong_type(name, "an integer", value) from None
    if number < least:
        raise UsageError(f"{name} must be at least {least:,}")
    if number > most:
        raise UsageError(f"{name} must be at most {most:,}")
    return number


def optional_whole(name: str, value: object, least: int = 0, most: int = MOST_IN_64_BITS) -> int | None:
    return None if value is None else whole(name, value, least, most)


def seconds(name: str, value: object) -> float | None:
    """A time above zero, or `None` for no limit."""
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number of seconds or None", value)
    try:
        time = float(value)
    except OverflowError:
        raise UsageError(f"{name} is too large; give None for no limit") from None
    if math.isnan(time) or time <= 0:
        raise UsageError(f"{name} must be above 0, or None for no limit")
    return time


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    if not value.isascii():
        encoded(name, value)
    return value


def encoded(name: str, value: str) -> bytes:
    try:
        return value.encode()
    except UnicodeEncodeError as error:
        raise UsageError(f"{name} is not Unicode text, at index {error.start}") from None


def optional_text(name: str, value: object) -> str | None:
    return None if value is None else text(name, value)


def texts(name: str, value: object) -> list[str]:
    """One string, several, or `None` for none."""
    if value is None:
        return []
    if isinstance(value, str | bytes | dict) or not isinstance(value, Iterable):
        return [text(name, value)]
    return [text(f"each of {name}", each) for each in value]
