"""Running scenarios, and testing rules that are written in Python."""

import itertools
import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from functools import cached_property
from typing import Any, Self, TypeAlias, Unpack, final

from . import _native
from ._arguments import text, texts, whole, wrong_type
from ._errors import AnswerError, Fault, Status, UsageError, faults_of
from ._jobs import messages
from ._options import TIME_LIMIT, Limits, Reading, ReadOptions, Source

Answer: TypeAlias = Callable[[dict[str, Any]], Mapping[str, Any]]
"""A function from a request of the protocol of `--against` to its reply."""

DIAGNOSTICS_SHOWN = 20

# It stands in the library's fault for a request that got no reply, and so tells that fault from the others.
NO_REPLY = "the function gave no reply"


@final
class Report(str):
    """What `check` or `hunt` found. It is true only if it passed.

    It is also the text of the diagnostics and the summary, because pytest cuts short any message
    that is not a string. So `assert report.passed, report` shows all of it.
    """

    status: Status
    """`ok`, `undecided`, `failed` or `invalid`, as the command's exit codes 0, 3, 1 and 2."""
    summary: str
    counts: dict[str, int]
    """From `check`: of `games`, `claims`, the games that `failed`, and so on."""
    scenario: str | None
    """From `hunt`: a short script that shows the bug that it found. Keep it as a test."""
    _faults: list[_native.Fault]

    @classmethod
    def _of_native(cls, verdict: dict[str, Any]) -> Self:
        faults = verdict["faults"]
        parts = [fault.diagnostic for fault in faults_of(faults[:DIAGNOSTICS_SHOWN])]
        if len(faults) > DIAGNOSTICS_SHOWN:
            parts.append(f"and {len(faults) - DIAGNOSTICS_SHOWN:,} more, which are in the report's faults")
        parts.append(verdict["summary"])
        if verdict["scenario"] is not None:
            parts.append(f"\nThis scenario shows it:\n\n{verdict['scenario']}")
        report = cls("\n".join(parts))
        report.status, report.summary, report.scenario = (
            verdict["status"],
            verdict["summary"],
            verdict["scenario"],
        )
        report.counts, report._faults = dict(verdict["counts"]), faults
        return report

    @property
    def passed(self) -> bool:
        """Whether something was tested, and all of it held."""
        return self.status == "ok"

    @cached_property
    def faults(self) -> list[Fault]:
        """Every fault, in the order of the input."""
        return faults_of(self._faults)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<Report {self.status}: {self.summary.splitlines()[0]}>"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "faults": self.faults, "_faults": []}


def check(
    source: Source,
    *,
    against: Answer | None = None,
    skip: str | Iterable[str] = (),
    symmetries: bool = False,
    time_limit: float | None = TIME_LIMIT,
    node_limit: int | None = None,
    threads: int | None = None,
    **options: Unpack[ReadOptions],
) -> Report:
    """Runs scenarios or an archive, and judges every move and claim.

    With `against`, each position is also compared with your function's. It is called on this thread,
    for one game after another. If it raises an exception, so does this call: an `AnswerError`.
    `skip` may have `search`, `engine`, `illegal` and `unsupported`. `symmetries` also runs each game
    turned and mirrored. `ReadOptions` has the other keywords.

    >>> check(b"game reversi; f5; expect count 4-1").passed
    True
    """
    limits = Limits(threads, time_limit, node_limit)
    if against is not None:
        _check_function(against)
        # Several threads would mix the games, and a bug that needs an earlier game would come and go.
        if limits.threads not in (None, 1):
            raise UsageError("against is asked about one game at a time, so threads can only be 1")
        limits.threads = 1
    reading = Reading(source, options)
    job = _native.check(reading, limits, texts("skip", skip), bool(symmetries), against is not None)
    return _report_of(job, against, is_in_files=True)


def hunt(
    rules: str = "reversi",
    *,
    against: Answer,
    games: int = 1000,
    seed: int = 0,
    vary: bool = False,
    skip: str | Iterable[str] = (),
    known: Source | None = None,
) -> Report:
    """Looks for a rule that your function gets wrong, and gives a short `scenario` that shows it.

    It sends at most so many `games`, and as many illegal moves unless `skip` is `"illegal"`. `vary`
    also tries set-up positions and other sizes. The kinds of bug that the scenarios in `known` still
    show are passed over. A hunt that passes is no proof: its summary says what was compared.
    """
    _check_function(against)
    keywords = {
        "games": whole("games", games, 1),
        "seed": whole("seed", seed),
        "vary": bool(vary),
        "skip": texts("skip", skip),
        "known": None if known is None else Reading(known, {}),
    }
    if set(texts("skip", keywords["skip"])) - {"illegal"}:
        raise UsageError('a hunt can skip only "illegal"')
    return _report_of(_native.hunt(text("rules", rules), Limits(1), keywords), against, is_in_files=False)


def _check_function(against: object) -> None:
    if not callable(against):
        raise wrong_type("against", "a function from a request to its reply", against)


def _report_of(job: _native.Job, answer: Answer | None, is_in_files: bool) -> Report:
    failure: tuple[str, Exception] | None = None
    with closing(messages(job)) as all_messages:
        for kind, value in all_messages:
            if kind == "verdict":
                verdict = value
            elif failure is not None or answer is None:
                job.fail(NO_REPLY)
            else:
                try:
                    job.reply(_reply_of(answer, value))
                except Exception as error:  # noqa: BLE001
                    # The job goes on to the end of this game, and its fault then says where that is.
                    failure = value, error
                    job.fail(NO_REPLY)
    if failure is not None:
        request, cause = failure
        raise _answer_error(request, cause, verdict["faults"] if is_in_files else []) from cause
    return Report._of_native(verdict)


def _reply_of(answer: Answer, request: str) -> str:
    reply = answer(json.loads(request))
    if not isinstance(reply, Mapping):
        raise wrong_type("its reply", 'a dict such as {"states": [...]}', reply)
    return json.dumps(reply, default=_plain, allow_nan=False)


def _plain(value: object) -> object:
    """What game code often holds in place of JSON's types: NumPy's numbers and arrays, and sets."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, set | frozenset):
        return list(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise wrong_type("each part of its reply", "a dict, a list, a string, a number or None", value)


def _answer_error(request: str, cause: Exception, faults: list[_native.Fault]) -> AnswerError:
    unanswered = (fault for fault in faults if NO_REPLY in fault.fields()["message"])
    own = faults_of(itertools.islice(unanswered, 1))
    place = "".join(f"{_place_of(fault)}: " for fault in own)
    error = AnswerError(
        f"{place}your function failed with {type(cause).__name__}: {cause}\n"
        f"request: {request}\n"
        'The last move of a request may be illegal. Refuse it with {"states": [...], "error": "why"}.'
    )
    error.request, error.faults = json.loads(request), tuple(own)
    return error


def _place_of(fault: Fault) -> str:
    line = "" if fault.line is None else f":{fault.line}:{fault.column}"
    return f"{fault.file}{line}, game {fault.game}"
