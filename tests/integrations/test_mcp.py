"""Through the official SDK's client."""

import asyncio
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from fiction import REPORTS, feed

import multigist as mg
from multigist.fetching import transport

mcp = pytest.importorskip("mcp")
from multigist.integrations.mcp import server  # noqa: E402

EXAMPLES = Path(__file__).parents[2] / "examples"
SECRET = "The board of Norla will close its Aske plant in May, the minutes say."


def call(served, tool, **arguments):
    async def run():
        async with mcp.Client(served) as client:
            return await client.call_tool(tool, arguments)

    result = asyncio.run(run())
    return result.is_error, [each.text for each in result.content]


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "news")
    (tmp_path / "news-private").mkdir()
    (tmp_path / "news-private/minutes.txt").write_text(SECRET)
    return tmp_path / "news"


def test_the_command_serves_four_read_only_tools_over_stdio(folder):
    async def run():
        arguments = ["-m", "multigist", "mcp", str(folder)]
        started = mcp.StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        async with mcp.Client(started) as client:
            return await client.list_tools(), await client.call_tool("summarize", {"paths": ["monday"]})

    listed, result = asyncio.run(run())
    assert [each.name for each in listed.tools] == ["summarize", "digest", "timeline", "attribute"]
    assert all(each.annotations.read_only_hint and str(folder) in each.description for each in listed.tools)
    assert mg.summarize(mg.read(folder / "monday")).sentences[0].text in result.content[0].text


@pytest.mark.parametrize("format", ["text", "json"])
@pytest.mark.parametrize(
    ("tool", "path"), [("summarize", "monday"), ("digest", "feed/wednesday.jsonl"), ("timeline", "tuesday")]
)
def test_a_tool_answers_as_its_command_does_and_writes_nothing(cli, folder, tool, path, format):
    before = sorted(folder.parent.rglob("*"))
    failed, texts = call(server([folder]), tool, paths=[path], format=format)
    top = ["--top", 10] if tool == "digest" else []
    assert (failed, texts[0]) == (False, cli(tool, folder / path, "--format", format, *top).out)
    assert sorted(folder.parent.rglob("*")) == before


def test_articles_may_be_given_as_text_with_no_folder():
    articles = [{"text": SECRET, "id": "minutes", "date": "2024-03-04"}, REPORTS["wire"]]
    _, texts = call(server(), "attribute", summary=SECRET, articles=articles, format="json")
    assert json.loads(texts[0])["sentences"][0]["citations"][0]["document"] == "minutes"


def test_an_empty_brief_comes_with_its_reason(folder):
    answer = call(server([folder]), "summarize", paths=["monday"], since=["monday"])
    assert answer == (False, ["Note: nothing new since the earlier documents"])


@pytest.mark.parametrize("path", ["../news-private/minutes.txt", "{}-private", "link.txt", "..", "-", "a\0b"])
@pytest.mark.parametrize("argument", ["paths", "since"])
def test_a_path_outside_the_folders_is_refused(folder, path, argument):
    (folder / "link.txt").symlink_to("../news-private/minutes.txt")
    arguments = {"paths": ["monday"], argument: [path.format(folder)]}
    failed, (message,) = call(server([folder]), "summarize", **arguments)
    assert failed and "is no file or folder that may be read" in message


def test_links_that_lead_out_of_a_folder_are_passed_over(folder):
    (folder / "monday/file.txt").symlink_to("../../news-private/minutes.txt")
    (folder / "monday/folder").symlink_to("../../news-private")
    failed, texts = call(server([folder]), "summarize", paths=["monday"], format="json")
    assert not failed and "2 leading outside" in texts[1]
    assert len(json.loads(texts[0])["sources"]) == len(mg.read(EXAMPLES / "monday"))


class Web:
    """Stands for the resolver and the transport: nothing is looked up or sent."""

    def __init__(self):
        self.asked = []

    def __call__(self, url, address, public, headers):
        self.asked.append(url.host)
        return transport.Response(200, {}, feed("/a").encode())

    def close(self):
        pass


@pytest.mark.parametrize(
    ("options", "reached"),
    [({}, []), ({"fetch": True}, ["news.example"]), ({"private": True}, ["news.example", "inner.example"])],
)
def test_only_what_the_user_allowed_is_fetched(folder, monkeypatch, options, reached):
    web, hosts = Web(), {"news.example": ["93.184.216.34"], "inner.example": ["10.0.0.5"]}
    monkeypatch.setattr(transport, "Transport", lambda: web)
    monkeypatch.setattr(transport, "resolve", hosts.__getitem__)
    for host in hosts:
        (folder / "list.opml").write_text(f'<opml><outline xmlUrl="http://{host}/rss"/></opml>')
        for path in (f"http://{host}/rss", "list.opml"):
            failed, _ = call(server([folder], **options), "digest", paths=[path])
            assert failed == (host not in reached)
    assert list(dict.fromkeys(web.asked)) == reached


def test_full_text_needs_fetching_too(folder):
    failed, (message,) = call(server([folder]), "summarize", paths=["monday"], full_text=True)
    assert failed and "--fetch" in message


def test_a_folder_that_is_not_there_stops_the_command(cli, tmp_path):
    run = cli("mcp", tmp_path / "absent")
    assert run.status == 2 and "is not a folder" in run.err


@pytest.mark.parametrize(
    ("tool", "own"), [("summarize", {}), ("digest", {}), ("attribute", {"summary": SECRET})]
)
def test_precise_is_used_only_if_the_user_allows_it(tool, own):
    arguments = {"articles": [SECRET], "precise": True, "format": "json", **own}
    failed, (message,) = call(server(), tool, **arguments)
    assert failed and "--precise" in message
    pytest.importorskip("transformers", reason="needs the precise extra")
    failed, (answer, *_) = call(server(precise=True), tool, **arguments)
    assert not failed and ('"supported"' if own else "|precise=") in answer
