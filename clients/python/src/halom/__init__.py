"""Shared memory for AI-agent harnesses: read lessons at the start of a run, and report what happened."""

from halom._answer import Answer, Lesson, ReadOptions
from halom._client import AsyncHalom, Halom
from halom._errors import HalomError, RefusedError, UnavailableError
from halom._run import AsyncRun, BaseRun, Outcome, Run, current_run
from halom._session import Stats

__all__ = [
    "Answer",
    "AsyncHalom",
    "AsyncRun",
    "BaseRun",
    "Halom",
    "HalomError",
    "Lesson",
    "Outcome",
    "ReadOptions",
    "RefusedError",
    "Run",
    "Stats",
    "UnavailableError",
    "current_run",
]
