"""A client's settings: its arguments, then the environment, then defaults."""

import math
import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

DEFAULT_URL = "http://127.0.0.1:7411"


@dataclass(frozen=True)
class Address:
    tls: bool
    host: str
    port: int
    prefix: str

    @classmethod
    def parse(cls, setting: str, url: str) -> "Address":
        # The URL is never quoted, since it might hold a password.
        wrong = ValueError(f"{setting} must look like {DEFAULT_URL}, with no user, query or spaces")
        try:
            parts = urlsplit(url)
            port = parts.port
        except ValueError:
            raise wrong from None
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise wrong
        if "@" in parts.netloc or parts.query or " " in url or not parts.path.isascii():
            raise wrong
        tls = parts.scheme == "https"
        return cls(tls, parts.hostname, port or (443 if tls else 80), parts.path.rstrip("/"))

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Config:
    ingest: Address
    query: Address
    api_key: str = field(repr=False)
    namespace: str
    timeout: float
    close_timeout: float
    max_queue: int
    strict: bool
    debug: bool

    def __post_init__(self) -> None:
        if not (self.api_key.isascii() and self.api_key.isprintable()):
            raise ValueError("the API key holds a character that no key has")
        for name in ("timeout", "close_timeout", "max_queue"):
            if not 0 < getattr(self, name) < math.inf:
                raise ValueError(f"{name} must be a number above 0")


def setting(given: str | None, variable: str) -> str:
    return (os.environ.get(variable, "") if given is None else given).strip()


def address(service: str, given: str | None, url: str | None) -> Address:
    """Arguments beat the environment, and within each a service's own URL beats the shared one."""
    variable = f"HALOM_{service.upper()}_URL"
    for name, value in (
        (f"{service}_url", given),
        ("url", url),
        (variable, os.environ.get(variable)),
        ("HALOM_URL", os.environ.get("HALOM_URL")),
    ):
        if value and value.strip():
            return Address.parse(name, value.strip())
    return Address.parse("url", DEFAULT_URL)
