"""With a fake resolver and transport: nothing is looked up or sent."""

import pytest
from fiction import feed

import multigist as mg
from multigist.fetching import transport

PUBLIC = "93.184.216.34"
PRIVATE = """127.0.0.1 10.0.0.5 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 0.0.0.0 224.0.0.1 ::1
    fd00::1 fe80::1 fec0::1 ::ffff:10.0.0.5 ::10.0.0.5 64:ff9b::10.0.0.5 2002:a00:5::""".split()


class Web:
    def __init__(self):
        self.hosts, self.answers, self.sent = {"news.example": [PUBLIC]}, {}, []

    def __call__(self, url, address, public, headers):
        self.sent.append((url.url, address, headers.get("authorization")))
        answer = self.answers.get(url.url, "")
        if answer and not answer.startswith("<"):
            return transport.Response(302, {"location": answer}, b"")
        return transport.Response(200 if answer else 404, {}, answer.encode())

    def close(self):
        pass

    def fetch(self, *urls):
        notes = []
        mg.fetch(urls, full_text=True, on_note=notes.append)
        return " ".join(map(str, notes))


@pytest.fixture
def web(monkeypatch):
    web = Web()
    monkeypatch.setattr(transport, "Transport", lambda: web)
    monkeypatch.setattr(transport, "resolve", lambda host: web.hosts[host])
    return web


@pytest.mark.parametrize("address", PRIVATE)
def test_no_link_redirect_list_or_robots_file_leads_from_a_public_host_to_a_private_one(web, address):
    web.hosts |= {"inner.example": [PUBLIC, address], "other.example": [PUBLIC]}
    inner = "http://inner.example/"
    web.answers = {
        "http://news.example/rss": feed(inner, "/via", "http://other.example/a"),
        "http://news.example/via": inner,
        "http://news.example/moved": inner,
        "http://news.example/list": f'<opml><outline xmlUrl="{inner}"/></opml>',
        "http://other.example/robots.txt": inner,
    }
    notes = web.fetch(*(f"http://news.example/{name}" for name in ("rss", "moved", "list")))
    assert notes.count("private address") == 5
    assert {(url.startswith(inner), address) for url, address, _ in web.sent} == {(False, PUBLIC)}


@pytest.mark.parametrize(
    "link", ["file:///notes.txt", "ftp://news.example/a", "data:text/html,a", "http://[a/"]
)
def test_no_other_scheme_is_followed(web, link):
    web.answers = {"http://news.example/rss": feed(link, "/via"), "http://news.example/via": link}
    assert "kept the feed's text" in web.fetch("http://news.example/rss")
    assert [url.rpartition("/")[2] for url, *_ in web.sent] == ["rss", "robots.txt", "via"]


def test_a_name_that_turns_private_is_not_followed(web, monkeypatch):
    answers = iter([[PUBLIC]])
    monkeypatch.setattr(transport, "resolve", lambda host: next(answers, ["10.0.0.5"]))
    web.answers = {"http://news.example/rss": feed("/a")}
    assert "private address" in web.fetch("http://news.example/rss")
    assert [address for _, address, _ in web.sent] == [PUBLIC]


def test_a_private_feed_leads_to_its_own_host_and_to_public_ones_but_not_back(web):
    web.hosts |= {"desk.example": ["10.0.0.5"], "router.example": ["10.0.0.1"]}
    web.answers = {
        "http://desk.example/rss": feed("/a", "http://router.example/a", "http://news.example/via"),
        "http://news.example/via": "http://desk.example/admin",
    }
    web.fetch("http://desk.example/rss")
    assert {url for url, *_ in web.sent if "robots" not in url} == {*web.answers, "http://desk.example/a"}


def test_a_password_does_not_follow_a_redirect_to_another_host(web):
    web.hosts["other.example"] = [PUBLIC]
    web.answers = {
        "https://news.example/rss": "https://other.example/rss",
        "https://other.example/rss": feed(),
    }
    web.fetch("https://me:pw@news.example/rss")
    assert [login for *_, login in web.sent] == ["Basic bWU6cHc=", None]
