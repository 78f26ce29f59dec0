"""What can go wrong, and how it is logged when it is not raised."""

import logging
import time

log = logging.getLogger("halom")

_QUIET_SECONDS = 10.0
_MAX_SUBJECTS = 100


class HalomError(Exception):
    """Raised only by a client made with ``strict=True``."""


class UnavailableError(HalomError):
    """Halom is down or slow. The same request may work later."""

    def __init__(self, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RefusedError(HalomError):
    """The request is wrong, such as its key or one of its events. Sending it again would not help."""

    def __init__(self, message: str, status: int = 0, line: int = 0, field: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.line = line
        self.field = field


class Complaints:
    """Logs a fault at once, and its repeats only now and then, so that an outage does not flood the log."""

    def __init__(self) -> None:
        self._quiet_until: dict[str, float] = {}

    def log(self, consequence: str, error: HalomError, tally: str = "") -> None:
        subject = f"{consequence}: {error}"
        now = time.monotonic()
        if now < self._quiet_until.get(subject, now):
            return
        if len(self._quiet_until) >= _MAX_SUBJECTS:
            self._quiet_until.clear()
        self._quiet_until[subject] = now + _QUIET_SECONDS
        level = logging.ERROR if isinstance(error, RefusedError) else logging.WARNING
        log.log(level, "Halom: %s%s", subject, tally and f" ({tally})")
