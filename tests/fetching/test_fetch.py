"""Against servers that the tests start on 127.0.0.1."""

import gzip
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from fiction import REPORTS, feed

import multigist as mg
from multigist.fetching import client, transport

ARTICLE = "<html><body><article>{}</article></body></html>".format(
    "".join(f"<p>{each}</p>" for each in REPORTS["courier"].split("\n\n"))
)
HTML = {"Content-Type": "text/html"}


class Site(ThreadingHTTPServer):
    """`routes` maps a path to a body, to (status, headers, body), or to a function of the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.asked, self.url = {}, [], f"http://127.0.0.1:{self.server_port}"

    def handle_error(self, request, address):
        """A client that hangs up is part of some tests."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.routes.get(self.path, (404, {}, ""))
        answer = answer(self) if callable(answer) else answer
        status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(client, "BACKOFF", 0.01)
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def fetched(*arguments, **options):
    notes = []
    return mg.fetch(*arguments, on_note=notes.append, **options), " ".join(map(str, notes))


def test_a_feed_and_a_page_give_documents_with_their_addresses(site):
    site.routes = {
        "/rss?key=secret": feed("/a", "/b"),
        "/old": (301, {"Location": "/page"}, ""),
        "/page": (200, HTML, ARTICLE),
    }
    found = mg.fetch([f"{site.url}/rss?key=secret", f"{site.url}/old"])
    assert [each.url for each in found] == [f"{site.url}/{name}" for name in ("a", "b", "page")]
    assert (found[0].source, found[2].text) == ("Courier", REPORTS["courier"])
    assert "secret" not in repr(found) and "/a" not in site.asked


def test_read_stays_offline(site):
    with pytest.raises(mg.InputError):
        mg.read(f"{site.url}/rss")
    assert site.asked == []


def test_a_dead_source_is_a_note_unless_all_are_dead(site):
    site.routes = {
        "/rss": feed("/a"),
        "/broken": "<rss><channel><item>",
        "/loop": (302, {"Location": "/loop"}, ""),
        "/quiet": feed(),
    }
    found, notes = fetched(
        [f"{site.url}/{name}" for name in ("gone?key=secret", "broken", "loop", "quiet", "rss")]
    )
    assert len(found) == 1 and "quiet" not in notes and "secret" not in notes
    assert all(cause in notes for cause in ("answered 404", "not valid XML", "redirected more than"))
    with pytest.raises(mg.InputError, match="gone: the server answered 404"):
        mg.fetch(f"{site.url}/gone")


def test_a_password_goes_to_its_server_and_into_no_document(site):
    site.routes = {
        "/rss": lambda request: feed("/a") if request.headers["Authorization"] == "Basic bWU6cHc=" else ""
    }
    assert mg.fetch(site.url.replace("//", "//me:pw@") + "/rss")[0].url == f"{site.url}/a"


def test_full_text_obeys_robots_and_keeps_the_teaser_where_the_link_fails(site):
    wall = "<html><body><p>" + "Choose which partners may store information on this device. " * 9
    site.routes = {
        "/rss": feed("/a", "/paid/b", "/gone", "/wall", "/via"),
        "/robots.txt": "User-agent: multigist\nDisallow: /pa*/",
        "/a": (200, HTML, ARTICLE),
        "/wall": (200, HTML, wall),
        "/via": (302, {"Location": "/paid/b"}, ""),
    }
    found, notes = fetched(f"{site.url}/rss", full_text=True)
    assert [each.text == REPORTS["courier"] for each in found] == [True, False, False, False, False]
    assert "/paid/b" not in site.asked and site.asked.count("/robots.txt") == 1
    assert "2 items from 127.0.0.1" in notes and "robots.txt" in notes and "not the item's article" in notes


def test_a_failing_robots_file_allows_nothing(site):
    site.routes = {"/rss": feed("/a"), "/robots.txt": (503, {}, "")}
    assert (
        "robots.txt cannot be read" in fetched(f"{site.url}/rss", full_text=True)[1]
        and "/a" not in site.asked
    )


def test_a_host_gets_two_requests_at_once_and_no_more(site):
    active, counts = [], []

    def slow(request):
        active.append(1)
        counts.append(len(active))
        time.sleep(0.05)
        active.pop()
        return feed(f"{request.path}/item")

    site.routes = {f"/{n}": slow for n in range(8)}
    assert [each.url for each in mg.fetch([site.url + path for path in site.routes])] == [
        f"{site.url}{path}/item" for path in site.routes
    ]
    assert max(counts) == 2


def test_retry_after_is_waited_for_or_else_the_host_is_left_alone(site):
    times = []
    site.routes = {
        "/rss": lambda _: (
            times.append(time.monotonic()) or (feed("/a") if times[1:] else (429, {"Retry-After": 1}, ""))
        ),
        "/later": (503, {"Retry-After": 3600}, ""),
    }
    assert len(mg.fetch(f"{site.url}/rss")) == 1 and times[1] - times[0] >= 1
    with pytest.raises(mg.InputError, match="wait for 3,600 seconds"):
        mg.fetch(f"{site.url}/later")
    assert site.asked.count("/later") == 1


def test_an_answer_that_inflates_past_the_limit_is_refused(site, monkeypatch):
    monkeypatch.setattr(transport, "MAX_BYTES", 1_000_000)
    packed = {"Content-Encoding": "gzip"}
    site.routes = {
        "/big": (200, packed, gzip.compress(b" " * 2_000_000)),
        "/rss": (200, packed, gzip.compress(feed("/a").encode())),
    }
    found, notes = fetched([f"{site.url}/big", f"{site.url}/rss"])
    assert len(found) == 1 and "limit of 1 MB" in notes


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nServer: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_server_that_trickles_is_given_up_on(site, monkeypatch, start):
    def trickle(request):
        request.wfile.write(start)
        for _ in range(500):
            request.wfile.write(b"a")
            time.sleep(0.01)

    monkeypatch.setattr(transport, "DEADLINE", 0.1)
    site.routes = {"/rss": trickle}
    with pytest.raises(mg.InputError, match="timed out"):
        mg.fetch(f"{site.url}/rss")


def test_an_answer_that_is_cut_short_is_not_taken_for_the_whole(site):
    site.routes = {"/page": (200, {**HTML, "Content-Length": 9999, "Connection": "close"}, ARTICLE)}
    with pytest.raises(mg.InputError, match="broken off"):
        mg.fetch(f"{site.url}/page")


def test_the_morning_command_asks_only_for_what_changed_and_shows_only_what_is_new(site, cli, tmp_path):
    statuses = []

    def rss(request):
        statuses.append(304 if request.headers["If-None-Match"] == '"1"' else 200)
        return statuses[-1], {"ETag": '"1"'}, feed("/a") * (statuses[-1] == 200)

    site.routes = {"/rss": rss, "/a": (200, HTML, ARTICLE)}
    outlines = "".join(f'<outline xmlUrl="{site.url}/{name}"/>' for name in ("rss", "gone"))
    (feeds := tmp_path / "feeds.opml").write_text(
        f'<opml><body><outline text="A & B">{outlines}</outline></body></opml>'
    )
    command = "digest", feeds, "--full-text", "--memory", tmp_path / "news.db", "--format"
    unshown, first, second = (
        cli(*command, "html", "--query", "volcano"),
        cli(*command, "json"),
        cli(*command, "text"),
    )
    assert "gone: the server answered 404" in unshown.out
    assert "River Tarn" in json.loads(first.out)["stories"][0]["brief"]["text"]
    assert (second.status, second.out, "nothing new" in second.err) == (0, "", True)
    assert (statuses, site.asked.count("/a")) == ([200, 304, 304], 1)


def test_a_listed_feed_that_has_become_a_web_page_is_no_article(site, tmp_path):
    site.routes = {"/rss": (200, HTML, ARTICLE)}
    (feeds := tmp_path / "feeds.xml").write_text(f'<opml><outline xmlUrl="{site.url}/rss"/></opml>', "utf-16")
    with pytest.raises(mg.InputError, match="a web page, not a feed"):
        mg.fetch(feeds)


def test_a_host_that_keeps_hanging_up_is_left_alone(site):
    paths = [f"/{n}" for n in range(12)]
    site.routes = {"/rss": feed(*paths)} | {path: lambda request: 1 / 0 for path in paths}
    assert "12 items" in fetched(f"{site.url}/rss", full_text=True)[1]
    assert len(set(site.asked) & set(paths)) <= client.TRIES + client.PER_HOST


def test_other_commands_take_addresses_too(site, cli, tmp_path):
    site.routes = {
        "/a": (200, HTML, ARTICLE),
        "/rss": feed("/a"),
        "/list": f'<opml><outline xmlUrl="{site.url}/rss"/></opml>',
    }
    (summary := tmp_path / "summary.txt").write_text("Mayor Ilse Brandvold declared a state of emergency.")
    for arguments in (["summarize"], ["timeline"], ["attribute", summary]):
        assert f"{site.url}/a" in cli(*arguments, f"{site.url}/a", f"{site.url}/list").out


@pytest.mark.parametrize("urls", [[], "ftp://news.example/rss", "notes.txt", [5], None])
def test_what_is_no_address_is_refused(urls):
    with pytest.raises(mg.OptionError):
        mg.fetch(urls)
