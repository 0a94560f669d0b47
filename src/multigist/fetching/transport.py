"""One request to an IP address that has been checked, within limits of time and size."""

import socket
import ssl
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import certifi
import urllib3
from urllib3.util import Url

from multigist.records.errors import LimitError

MAX_BYTES = 20_000_000  # of one answer, inflated
SILENCE, DEADLINE = 15.0, 60.0  # seconds: with nothing received, and for a whole answer


class Response(NamedTuple):
    status: int
    headers: dict[str, str]  # names in lower case
    body: bytes


def resolve(host: str) -> list[str]:
    found = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(each[4][0]) for each in found))


class _Deadline:
    """A time-out on the socket alone would let a server hold us for ever, a byte at a time."""

    sock: Any

    def getresponse(self) -> Any:
        sock, late = self.sock, threading.Event()

        def stop() -> None:
            late.set()
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(DEADLINE, stop)
        timer.daemon = True
        timer.start()
        try:
            response = super().getresponse()  # type: ignore[misc]
            response.limited_body = response.read(MAX_BYTES + 1, decode_content=True)
            return response
        finally:
            timer.cancel()
            if late.is_set():
                raise TimeoutError


class _Plain(_Deadline, urllib3.connection.HTTPConnection): ...


class _Secure(_Deadline, urllib3.connection.HTTPSConnection): ...


class Transport:
    """Connects to the address given, and never resolves the name again, which might then lead elsewhere."""

    def __init__(self) -> None:
        trust = ssl.create_default_context()
        trust.load_verify_locations(certifi.where())  # besides the system's authorities, which macOS hides
        self._direct = urllib3.PoolManager(num_pools=50, maxsize=2, ssl_context=trust)
        self._proxies = {
            scheme: _proxy(address, trust)
            for scheme, address in getproxies().items()
            if scheme in ("http", "https")
        }

    def __call__(self, url: Url, address: str, public: bool, headers: Mapping[str, str]) -> Response:
        host, secure = url.host or "", url.scheme == "https"
        proxy = self._proxies.get(url.scheme or "") if public and not proxy_bypass(host) else None
        if proxy:
            pool = proxy.connection_from_host(host, url.port, url.scheme)
        else:
            named = {"server_hostname": host.strip("[]")} if secure else None
            pool = self._direct.connection_from_host(address, url.port, url.scheme, named)
        pool.ConnectionCls = _Secure if pool.scheme == "https" else _Plain
        relayed = proxy and not secure  # rather than tunnelled
        response: Any = pool.urlopen(
            "GET",
            url._replace(auth=None, fragment=None).url if relayed else url.request_uri,
            headers={"Host": url.netloc or "", **headers},
            timeout=SILENCE,
            retries=False,
            redirect=False,
            assert_same_host=False,
            preload_content=False,
        )
        if len(response.limited_body) > MAX_BYTES:
            response.close()
            raise LimitError(f"it is past the limit of {MAX_BYTES // 10**6} MB")
        response.drain_conn()
        response.release_conn()
        return Response(
            response.status, {k.lower(): v for k, v in response.headers.items()}, response.limited_body
        )

    def close(self) -> None:
        for manager in (self._direct, *self._proxies.values()):
            manager.clear()


def _proxy(address: str, trust: ssl.SSLContext) -> urllib3.ProxyManager:
    url = urllib3.util.parse_url(address if "://" in address else f"http://{address}")
    login = urllib3.make_headers(proxy_basic_auth=url.auth and unquote(url.auth))
    return urllib3.ProxyManager(url.url, num_pools=50, maxsize=2, proxy_headers=login, ssl_context=trust)
