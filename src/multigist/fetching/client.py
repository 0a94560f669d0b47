"""Getting an address as a good guest does, and going only where a link may lead."""

import base64
import ipaddress
import string
import threading
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol
from urllib.parse import quote, unquote_to_bytes, urljoin

import msgspec
import urllib3
from protego import Protego
from urllib3.exceptions import ConnectTimeoutError, HTTPError, InvalidHeader
from urllib3.util import Url, parse_url

from multigist.fetching import transport
from multigist.fetching.transport import Response
from multigist.records import __version__
from multigist.records.errors import InputError

PER_HOST, TRIES, REDIRECTS = 2, 3, 10
LONGEST_WAIT = 30.0  # seconds; a host that asks for more is left alone for the rest of the run
BACKOFF = 0.5  # seconds before the second try, and twice that before the third
_AGENT, _TIMED_OUT = "multigist", "it timed out"
_HEADERS = urllib3.make_headers(accept_encoding=True, user_agent=f"{_AGENT}/{__version__}")
_MOVED, _BUSY = (301, 302, 303, 307, 308), (429, 500, 502, 503, 504)
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class Cache(Protocol):
    def get(self, key: str, /) -> bytes | None: ...
    def __setitem__(self, key: str, value: bytes, /) -> None: ...


class Link(NamedTuple):
    """`private` holds the private IP addresses that it may lead to. None, for one the user gave, is any."""

    url: str
    private: frozenset[str] | None = None


class Page(NamedTuple):
    link: Link  # after redirects, without a password; its `private` is where the page's own links may lead
    type: str
    body: bytes


@dataclass
class _Host:
    slots: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(PER_HOST))
    lock: threading.Lock = field(default_factory=threading.Lock)
    not_before: float = 0.0
    delay: float = 0.0  # between requests, where robots.txt asks for one
    failures: int = 0  # addresses in a row that got no answer
    given_up: str | None = None  # why
    robots_lock: threading.Lock = field(default_factory=threading.Lock)
    robots: Protego | None = None


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):  # it may wrap an IPv4 one
        inner = ip.ipv4_mapped or ip.sixtofour or (ip in _NAT64 and int(ip) & 0xFFFFFFFF)
        if inner is not False:
            return is_public(str(ipaddress.IPv4Address(inner)))
        if ip.is_site_local or ip.is_reserved:
            return False
    return ip.is_global and not ip.is_multicast


class Client:
    """For one run, from any number of threads. Errors are InputErrors that give the cause alone."""

    def __init__(self, cache: Cache | None) -> None:
        self._cache, self._send = cache, transport.Transport()
        self._hosts: dict[tuple[str | None, str | None], _Host] = defaultdict(_Host)
        self._lock, self._closed = threading.Lock(), threading.Event()

    def close(self) -> None:
        self._closed.set()
        self._send.close()

    def get(self, link: Link, *, followed: bool = False) -> Page:
        """A `followed` link obeys robots.txt. Any other is asked for only if it has changed."""
        link, response = self._redirected(link, followed)
        if response.status != 200:
            raise InputError(f"the server answered {response.status}")
        return Page(
            link, response.headers.get("content-type", "").partition(";")[0].strip().lower(), response.body
        )

    def _redirected(self, link: Link, followed: bool) -> tuple[Link, Response]:
        logins: dict[tuple[str | None, str | None], dict[str, str]] = {}
        for _ in range(REDIRECTS + 1):
            url, addresses = _checked(link)
            if url.auth:
                login = base64.b64encode(unquote_to_bytes(url.auth)).decode()
                logins[url.scheme, url.netloc] = {"authorization": f"Basic {login}"}
            url = url._replace(auth=None, fragment=None)
            # Once a public server has had its say, nothing private is reached again.
            link = Link(url.url, frozenset(() if any(map(is_public, addresses)) else addresses))
            headers = _HEADERS | logins.get((url.scheme, url.netloc), {})
            if followed and not self._robots(url, link).can_fetch(url.url, _AGENT):
                raise InputError("robots.txt does not allow it")
            response = (self._tried if followed else self._if_changed)(url, addresses, headers)
            if response.status not in _MOVED or "location" not in response.headers:
                return link, response
            try:
                # Headers arrive as Latin-1, whatever their bytes meant.
                location = quote(response.headers["location"], string.punctuation, encoding="latin-1")
                link = link._replace(url=urljoin(url.url, location))
            except ValueError:
                raise InputError("it is redirected to no valid address") from None
        raise InputError(f"it is redirected more than {REDIRECTS} times")

    def _host(self, url: Url) -> _Host:
        with self._lock:
            return self._hosts[url.scheme, url.netloc]

    def _robots(self, url: Url, link: Link) -> Protego:
        """By RFC 9309, a missing file allows everything, and one that the server fails to give, nothing."""
        host = self._host(url)
        with host.robots_lock:
            if host.robots is None:
                host.robots = Protego.parse("")
                try:
                    _, response = self._redirected(link._replace(url=urljoin(url.url, "/robots.txt")), False)
                    if response.status in _BUSY or response.status >= 500:
                        raise InputError(f"the server answered {response.status}")
                except InputError as error:
                    host.given_up = f"its robots.txt cannot be read: {error}"
                else:
                    if response.status == 200:
                        host.robots = Protego.parse(response.body[:500_000].decode("utf-8-sig", "replace"))
                        host.delay = host.robots.crawl_delay(_AGENT) or 0.0
            return host.robots

    def _if_changed(self, url: Url, addresses: list[str], headers: dict[str, str]) -> Response:
        """The answer is kept with its validators, so that an unchanged feed still gives its items."""
        stored = None if self._cache is None else self._cache.get(url.url)
        known = msgspec.msgpack.decode(stored, type=Response) if stored else Response(304, {}, b"")
        asked = {ask: known.headers[name] for name, ask in _VALIDATORS.items() if name in known.headers}
        response = self._tried(url, addresses, headers | asked)
        response = known if response.status == 304 else response
        if self._cache is not None and response.status == 200 and _VALIDATORS.keys() & response.headers:
            kept = {
                name: response.headers[name]
                for name in (*_VALIDATORS, "content-type")
                if name in response.headers and response.headers[name].isprintable()
            }
            self._cache[url.url] = msgspec.msgpack.encode(response._replace(headers=kept))
        return response

    def _tried(self, url: Url, addresses: list[str], headers: dict[str, str]) -> Response:
        host = self._host(url)
        with host.slots:
            for attempt in range(TRIES):
                self._wait_for(host)
                wait, last = BACKOFF * 2**attempt, attempt == TRIES - 1
                try:
                    response = self._connected(url, addresses, headers)
                except (HTTPError, OSError) as error:
                    if last or _cause(error) == _TIMED_OUT:  # which has cost enough already
                        host.failures += 1
                        host.given_up = _cause(error) if host.failures >= TRIES else host.given_up
                        raise InputError(_cause(error)) from None
                else:
                    host.failures = 0
                    if response.status not in _BUSY:
                        break
                    with suppress(KeyError, InvalidHeader, ValueError, OverflowError):
                        wait = urllib3.Retry().parse_retry_after(response.headers["retry-after"])
                host.not_before = max(host.not_before, time.monotonic() + wait)
        return response

    def _wait_for(self, host: _Host) -> None:
        with host.lock:
            while not host.given_up and (wait := host.not_before - time.monotonic()) > 0:
                if wait > LONGEST_WAIT:
                    host.given_up = f"the server asks us to wait for {wait:,.0f} seconds"
                elif self._closed.wait(wait):
                    host.given_up = "the run was stopped"
            if host.given_up:
                raise InputError(host.given_up)
            host.not_before = max(host.not_before, time.monotonic() + host.delay)

    def _connected(self, url: Url, addresses: list[str], headers: dict[str, str]) -> Response:
        """A name often has an IPv6 address that cannot be reached from here."""
        *others, last = sorted(addresses, key=lambda address: ":" in address)[:3]
        for address in others:
            with suppress(ConnectTimeoutError):
                return self._send(url, address, is_public(address), headers)
        return self._send(url, last, is_public(last), headers)


def _checked(link: Link) -> tuple[Url, list[str]]:
    """The address, and the IP addresses of its host."""
    try:
        url = parse_url(link.url.strip())
        if url.scheme not in ("http", "https") or not url.host:
            raise InputError("it leads to an address that is not http or https")
        addresses = transport.resolve(url.host)
    except (HTTPError, UnicodeError):
        raise InputError("it is not a valid address") from None
    except OSError:
        raise InputError("the host is not known") from None
    if link.private is not None and not all(is_public(each) or each in link.private for each in addresses):
        raise InputError("it leads to a private address")
    return url, addresses


def _cause(error: BaseException) -> str:
    while inner := error.__cause__ or next(
        (each for each in error.args if isinstance(each, Exception)), None
    ):
        error = inner
    if isinstance(error, TimeoutError):
        return _TIMED_OUT
    return getattr(error, "strerror", None) or "the answer was broken off or damaged"
