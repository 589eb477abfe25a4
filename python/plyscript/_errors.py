"""Faults, exceptions and warnings."""

import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, Literal, Self, TypeAlias

from . import _native

Status: TypeAlias = Literal["ok", "undecided", "failed", "invalid"]


@dataclass(frozen=True, slots=True)
class Fault:
    """Something wrong with a game, and where. It prints as one line."""

    code: str
    """Its kind, such as `no-flips` or `expect-failed`. Unlike the wording, it stays the same."""
    message: str
    help: str | None
    """What may put it right."""
    file: str
    game: int
    """The game's number in its file, from 1."""
    line: int | None
    """From 1, as the column is. A binary file has neither."""
    column: int | None
    offset: int
    """In bytes, from 0."""
    summary: str = field(repr=False)
    """One line, as `file:line:column: code: message`."""
    diagnostic: str = field(repr=False)
    """All that the command would show, with the source and the board."""

    def __str__(self) -> str:
        return self.summary


def faults_of(faults: Iterable[_native.Fault]) -> list[Fault]:
    return [Fault(**fault.fields()) for fault in faults]


class Error(Exception):
    """The base of all of plyscript's exceptions."""

    faults: tuple[Fault, ...] = ()
    """The faults in the input that led to it, if any did."""

    @classmethod
    def _of_native(cls, message: str, faults: list[_native.Fault]) -> Self:
        # The constructor takes only the message, so pickle can carry it between processes.
        error = cls(message)
        error.faults = tuple(faults_of(faults))
        return error


class UsageError(Error, ValueError):
    """An argument is out of range, has the wrong shape, or does not go with another."""


class ArgumentTypeError(UsageError, TypeError):
    """An argument, or the entries of an array, have the wrong type."""


class InputError(Error, ValueError):
    """A game, a position, a move or the name of a game cannot be used."""


class IllegalMove(InputError):
    """The rules refuse a move."""

    @property
    def reason(self) -> str:
        """Why, as a script writes it: `no-flips`, `occupied`, `game-over` and so on."""
        # A number that is no square is refused before there is any move to find fault with.
        return self.faults[0].code if self.faults else "off-board"


class ReadError(InputError, OSError):
    """A file is missing, or cannot be read to its end."""


class NothingSelected(InputError):
    """The input has no game that the selection wants."""


class AnswerError(Error):
    """The function under test raised an exception, which is the `__cause__`, or gave no reply."""

    request: dict[str, Any]
    """What it had been asked. Call the function with this to see it fail again."""


class RemarkWarning(UserWarning):
    """Something in the input was understood, but dropped or guessed."""


class SkippedGamesWarning(UserWarning):
    """`skip_invalid` has left games out."""


def warn(message: str, category: type[Warning]) -> None:
    """Warns at the user's own line, however deep in the package the call comes from."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
