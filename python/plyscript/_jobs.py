"""Taking the messages of work that runs on a thread of the native module."""

from collections.abc import Generator
from typing import Any

from . import _native
from ._errors import RemarkWarning, warn


def messages(job: _native.Job) -> Generator[tuple[str, Any], None, None]:
    """Each message's kind and value, but for remarks, which become warnings. Leaving it stops the job."""
    try:
        for kind, value in job:
            if kind == "remark":
                warn(value, RemarkWarning)
            else:
                yield kind, value
    finally:
        job.close()
