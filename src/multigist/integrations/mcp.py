"""A Model Context Protocol server: summarize, digest, timeline and attribute as tools for an agent."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from multigist.briefs.attribution.attribute import attribute
from multigist.briefs.summarize import summarize
from multigist.claims.precise import load_entailment, load_ranker
from multigist.fetching import is_address, is_list
from multigist.fetching.fetch import Fetching
from multigist.readers.documents import read_all_but
from multigist.readers.files import PathLike, name_of
from multigist.records import __version__
from multigist.records.document import Document
from multigist.records.errors import MAX_TOPIC_DOCUMENTS, InputError, MultigistError, OptionError, needs_extra
from multigist.records.note import Note
from multigist.render.attribution import render_attribution
from multigist.render.escape import plain
from multigist.render.results import render
from multigist.stories.digest import digest
from multigist.stories.feed import MAX_ARTICLES
from multigist.stories.timeline import timeline

with needs_extra("mcp"):
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError
    from mcp.types import ToolAnnotations
    from pydantic import BaseModel, Field


class Article(BaseModel, extra="forbid"):
    """A report given as text."""

    text: str
    id: str | None = None
    headline: str | None = None
    date: str | None = Field(None, description="When it was published, such as 2024-03-04.")
    source: str | None = None
    url: str | None = None


Paths = Annotated[Sequence[str], Field(description="Files and folders of reports, or addresses if allowed.")]
Articles = Annotated[Sequence[Article | str], Field(description="Reports as text, with or without paths.")]
Since = Annotated[Sequence[str], Field(description="Paths of reports already read. Only the news is told.")]
Query = Annotated[str | None, Field(description="A question or a subject to keep to.")]
Words = Annotated[int, Field(ge=1, description="The most words in a brief.")]
Language = Annotated[str, Field(description="The reports' language, as a code.")]
FullText = Annotated[bool, Field(description="Follow each feed item's link. Needs fetching to be allowed.")]
Precise = Annotated[bool, Field(description="Judge claims with a slower, surer model, if allowed.")]
Format = Annotated[Literal["text", "json"], Field(description="json has every citation, with offsets.")]


def server(
    folders: Iterable[PathLike] = (),
    *,
    fetch: bool = False,
    private: bool = False,
    precise: bool | PathLike = False,
) -> MCPServer:
    """It reads only under `folders`. `fetch` allows public addresses, and `private` all others too.

    The `precise` models are loaded now, so that no agent's call starts a download.
    """
    tools = _Tools([Path(os.path.realpath(each)) for each in folders], fetch or private, private, precise)
    for folder in tools.folders:
        if not folder.is_dir():
            raise OptionError(f"{name_of(folder)}: is not a folder")
    load_entailment(precise)
    load_ranker(precise)
    made = MCPServer("multigist", version=__version__, instructions=tools.scope(), log_level="WARNING")
    hints = ToolAnnotations(read_only_hint=True, open_world_hint=tools.fetch)
    for tool in (tools.summarize, tools.digest, tools.timeline, tools.attribute):
        described = f"{tool.__doc__} {tools.scope()}"  # not every client shows a server's instructions
        made.add_tool(tool, description=described, annotations=hints, structured_output=False)
    return made


class _Tools:
    """Each tool returns its result, and then any notes."""

    def __init__(self, folders: list[Path], fetch: bool, private: bool, precise: bool | PathLike) -> None:
        self.folders, self.fetch, self.private, self.precise = folders, fetch, private, precise
        self._lock = threading.Lock()  # calls come in threads, and the PDF library allows one at a time
        self._notes: list[Note] = []

    def scope(self) -> str:
        names = ", ".join(map(name_of, self.folders))
        files = f"Files are read only under {names}." if names else "No files can be read."
        return f"{files} Web addresses {'can' if self.fetch else 'cannot'} be fetched."

    def summarize(
        self,
        paths: Paths = (),
        articles: Articles = (),
        words: Words = 100,
        query: Query = None,
        since: Since = (),
        language: Language = "en",
        precise: Precise = False,
        full_text: FullText = False,
        format: Format = "text",
    ) -> list[str]:
        """A short brief of reports on one subject, with key facts. Each sentence is quoted and cited."""
        with self._call():
            documents = self._read(paths, articles, full_text)
            earlier = self._read(since, (), full_text) if since else None
            brief = summarize(
                documents, words, query=query, since=earlier, language=language, precise=self._model(precise)
            )
            return self._answer(render(brief, format), brief.notes)

    def digest(
        self,
        paths: Paths = (),
        articles: Articles = (),
        top: Annotated[int, Field(ge=1, description="The most stories.")] = 10,
        words: Words = 100,
        query: Query = None,
        since: Since = (),
        language: Language = "en",
        precise: Precise = False,
        full_text: FullText = False,
        format: Format = "text",
    ) -> list[str]:
        """A mixed feed grouped into stories, the most widely reported first, with a cited brief of each."""
        with self._call():
            documents = self._read(paths, articles, full_text, MAX_ARTICLES)
            earlier = self._read(since, (), full_text, MAX_ARTICLES) if since else None
            found = digest(
                documents,
                words,
                top=top,
                query=query,
                since=earlier,
                language=language,
                precise=self._model(precise),
            )
            return self._answer(render(found, format), found.notes)

    def timeline(
        self,
        paths: Paths = (),
        articles: Articles = (),
        entries: Annotated[int, Field(ge=1, description="The most days.")] = 10,
        query: Query = None,
        language: Language = "en",
        full_text: FullText = False,
        format: Format = "text",
    ) -> list[str]:
        """The days that matter in dated reports on one story, each with a quoted and cited sentence."""
        with self._call():
            line = timeline(self._read(paths, articles, full_text), entries, query, language=language)
            return self._answer(render(line, format), line.notes)

    def attribute(
        self,
        summary: Annotated[str, Field(description="The text to check.")],
        paths: Paths = (),
        articles: Articles = (),
        language: Language = "en",
        precise: Precise = False,
        format: Format = "text",
    ) -> list[str]:
        """Checks each sentence of a summary against reports, and quotes the passages that bear on it."""
        with self._call():
            documents = self._read(paths, articles, full_text=False)
            found = attribute(summary, documents, language=language, precise=self._model(precise))
            return self._answer(render_attribution(found, documents, format), ())

    @contextmanager
    def _call(self) -> Iterator[None]:
        with self._lock:
            self._notes.clear()
            try:
                yield
            except (MultigistError, OSError) as error:
                raise ToolError(plain(str(error))) from None  # the SDK hides any other error's message

    def _model(self, precise: bool) -> bool | PathLike:
        if precise and not self.precise:
            raise OptionError("precise is off; the user can allow it by starting the server with --precise")
        return precise and self.precise

    def _answer(self, result: str, notes: Iterable[Note]) -> list[str]:
        return [*filter(None, [result]), *(f"Note: {plain(each.message)}" for each in (*self._notes, *notes))]

    def _read(
        self, paths: Paths, articles: Articles, full_text: bool, limit: int = MAX_TOPIC_DOCUMENTS
    ) -> list[Document]:
        if not paths and not articles:
            raise OptionError("give paths or articles")
        sources = [each if is_address(each) else self._located(each) for each in paths]
        remote = [each for each in sources if is_address(each) or is_list(each)]
        if (remote or full_text) and not self.fetch:
            raise OptionError("fetching is off; the user can allow it by starting the server with --fetch")
        local, tell = [each for each in sources if each not in remote], self._notes.append
        documents = read_all_but(local, (), None, tell, limit, self._allows) if local else []
        for number, each in enumerate(articles, 1):
            given = {"text": each} if isinstance(each, str) else each.model_dump(exclude_none=True)
            documents.append(Document(**{"id": f"article {number}", **given}))
        if remote or full_text:
            return Fetching(None, tell, public_only=not self.private).documents(remote, full_text, documents)
        return documents

    def _located(self, path: str) -> str:
        """The error is the same whether or not something outside exists."""
        for folder in self.folders:
            place = str(folder / os.path.expanduser(path))  # noqa: PTH111 (Path's raises on an unknown user)
            if "\0" not in place and self._allows(place) and (Path(place).is_file() or Path(place).is_dir()):
                return place
        raise InputError(f"{path[:200]}: is no file or folder that may be read. {self.scope()}")

    def _allows(self, path: str) -> bool:
        return any(map(Path(os.path.realpath(path)).is_relative_to, self.folders))
