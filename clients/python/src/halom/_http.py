"""JSON over kept-alive connections, under one deadline for the whole exchange."""

import io
import json
import socket
import ssl
import time
import weakref
from collections import deque
from collections.abc import Mapping
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Any
from urllib.parse import urlencode

from halom._config import Address, Config
from halom._errors import HalomError, RefusedError, UnavailableError

_MAX_ANSWER_BYTES = 4 << 20
_MAX_IDLE = 16


def _left(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise TimeoutError
    return seconds


class _DeadlineStream(io.RawIOBase):
    """A socket's time-out starts again with each byte, so a server that drips would never meet it."""

    def __init__(self, sock: socket.socket, deadline: float) -> None:
        self._sock = sock
        self._stream = sock.makefile("rb", buffering=0)
        self._deadline = deadline

    def makefile(self, mode: str) -> io.BufferedReader:
        """All that HTTPResponse asks of a socket."""
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        self._sock.settimeout(_left(self._deadline))
        return self._stream.readinto(buffer)

    def close(self) -> None:
        self._stream.close()
        super().close()


def _close_all(idle: deque[HTTPConnection]) -> None:
    try:
        while True:
            idle.pop().close()
    except IndexError:
        pass


class Endpoint:
    """One service. Safe to share between threads, but not across a fork."""

    def __init__(self, address: Address, config: Config) -> None:
        self.address = address
        self._tls = ssl.create_default_context() if address.tls else None
        self._scope = {"namespace": config.namespace} if config.namespace else {}
        self._headers = {"User-Agent": "halom-python"}
        if config.api_key:
            self._headers["Authorization"] = f"Bearer {config.api_key}"
        self._idle: deque[HTTPConnection] = deque()
        weakref.finalize(self, _close_all, self._idle).atexit = False

    def call(
        self,
        path: str,
        deadline: float,
        *,
        query: Mapping[str, str] | None = None,
        body: bytes | None = None,
        content_type: str = "application/json",
    ) -> dict[str, Any]:
        """A GET, or with a body a POST. Raises only HalomError."""
        parameters = urlencode({**self._scope, **(query or {})}, errors="replace")
        target = self.address.prefix + path + (parameters and f"?{parameters}")
        headers = self._headers if body is None else {**self._headers, "Content-Type": content_type}
        try:
            response, content = self._exchange(target, body, headers, deadline)
        except TimeoutError:
            raise self.too_slow() from None
        except (OSError, HTTPException, ValueError) as error:
            # Only the system's own words: others may quote the request or the answer.
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise UnavailableError(f"cannot reach {self.address}: {cause}") from error
        document = _document(content)
        if not 200 <= response.status < 300:
            raise self._problem(response, document)
        return document

    def too_slow(self) -> UnavailableError:
        return UnavailableError(f"{self.address} did not answer in time")

    def not_halom(self) -> UnavailableError:
        return UnavailableError(f"the answer from {self.address} is not Halom's")

    def close(self) -> None:
        _close_all(self._idle)

    def _exchange(
        self, target: str, body: bytes | None, headers: dict[str, str], deadline: float
    ) -> tuple[HTTPResponse, bytes]:
        _left(deadline)
        try:
            return self._send(self._idle.pop(), target, body, headers, deadline)
        except (IndexError, ConnectionError, ssl.SSLError):
            # None was idle, or the server had closed it. Every request of Halom's is safe to repeat.
            return self._send(self._connection(deadline), target, body, headers, deadline)

    def _connection(self, deadline: float) -> HTTPConnection:
        if self._tls:
            return HTTPSConnection(self.address.host, self.address.port, timeout=_left(deadline), context=self._tls)
        return HTTPConnection(self.address.host, self.address.port, timeout=_left(deadline))

    def _send(
        self, connection: HTTPConnection, target: str, body: bytes | None, headers: dict[str, str], deadline: float
    ) -> tuple[HTTPResponse, bytes]:
        def respond(sock: socket.socket, method: str) -> HTTPResponse:
            return HTTPResponse(_DeadlineStream(sock, deadline), method=method)  # type: ignore[arg-type]

        try:
            if connection.sock is None:
                connection.connect()
            connection.sock.settimeout(_left(deadline))
            connection.response_class = respond  # type: ignore[assignment]
            connection.request("GET" if body is None else "POST", target, body, headers)
            with connection.getresponse() as response:
                content = response.read(_MAX_ANSWER_BYTES)
                reusable = not response.will_close and len(content) < _MAX_ANSWER_BYTES
        except BaseException:
            connection.close()
            raise
        if reusable and len(self._idle) < _MAX_IDLE:
            self._idle.append(connection)
        else:
            connection.close()
        return response, content

    def _problem(self, response: HTTPResponse, problem: dict[str, Any]) -> HalomError:
        status = response.status
        line = problem.get("line")
        detail = str(problem.get("detail", "")).removeprefix(f"line {line}: ")[:500]
        message = f"{self.address} answered {status}" + (detail and f": {detail}")
        if status in (408, 429) or status >= 500:
            wait = response.getheader("Retry-After", "")
            return UnavailableError(message, float(wait) if wait.isdecimal() else 0.0)
        if status == 401:
            message += " Check HALOM_API_KEY."
        return RefusedError(message, status, line if isinstance(line, int) else 0, str(problem.get("field", "")))


def _document(content: bytes) -> dict[str, Any]:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        return {}
    return document if isinstance(document, dict) else {}
