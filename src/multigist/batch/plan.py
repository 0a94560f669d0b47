"""The settings of a run, and what a worker does with them: a topic to a row."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import asdict

from multigist.aspects.templates import NAMES
from multigist.briefs.settings import Settings, digest, settings
from multigist.briefs.summarize import make_brief
from multigist.methods.table import ORACLE, describe
from multigist.methods.table import method as method_named
from multigist.records.document import Document
from multigist.records.errors import InputError, MultigistError, OptionError
from multigist.records.note import Note
from multigist.records.topic import Topic
from multigist.render.rows import as_row

_TRIAL = Document("Heavy rain flooded the town on Monday, and nine people were hurt.")


class Job(NamedTuple):
    place: str
    topic: Topic
    since: tuple[Document, ...]  # of the topics that it names


class Outcome(NamedTuple):
    """A row and its notes, or why there is none."""

    row: str = ""
    notes: tuple[Note, ...] = ()
    error: str | None = None


@dataclass(frozen=True)
class Plan:
    """`signature` names all that must be the same for a run to be resumed."""

    system: str
    signature: str
    default: Settings
    by_category: Mapping[str, Settings]  # empty unless the aspects are left to each topic
    oracle: str | None  # the method as it was typed, if it needs each topic's references
    query: str | None
    since: tuple[Document, ...]

    def fingerprint(self, job: Job) -> str:
        """Of what a row is made from, so that a topic that has changed is not taken as finished."""
        topic = job.topic
        asked = repr((topic.title, topic.query, topic.category, self.oracle and topic.references))
        parts = [*sorted(map(_content, topic.documents)), asked, *sorted(map(_content, job.since))]
        return hashlib.sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()[:16]

    def run(self, jobs: Sequence[Job]) -> list[Outcome]:
        return list(map(self._outcome, jobs))

    def _outcome(self, job: Job) -> Outcome:
        place = f"{job.place}: topic {job.topic.id!r}"
        try:
            row, notes = self._row(job)
        except MultigistError as error:
            return Outcome(error=f"{place}: {error}")
        except Exception as error:  # not even a fault of ours, or of a user's method, stops the other topics
            return Outcome(error=f"{place}: failed with {type(error).__name__}: {error}")
        return Outcome(row, tuple(Note(note.code, f"{place}: {note}") for note in notes))

    def _row(self, job: Job) -> tuple[str, tuple[Note, ...]]:
        topic, category = job.topic, (job.topic.category or "").strip().lower()
        chosen = self.by_category.get(category, self.default)
        if self.oracle:
            chosen = replace(chosen, method=method_named(self.oracle, references=topic.references))
        since = [*self.since, *job.since]
        brief = make_brief(list(topic.documents), chosen, topic.title, topic.query or self.query, since)
        notes = brief.notes
        if category and self.by_category and category not in self.by_category:
            message = f"the category {topic.category!r} is none of {', '.join(NAMES)}, so it was not used"
            notes += (Note("unknown-category", message),)
        row = {"topic": topic.id, "system": self.system, "summary": brief.text, **asdict(brief)}
        row |= {"notes": notes, "settings": self.signature, "fingerprint": self.fingerprint(job)}
        return as_row(row), notes


def make_plan(
    system: str | None, query: str | None, since: Sequence[Document], options: dict[str, Any]
) -> Plan:
    """`options` are those of `briefs.settings.settings`."""
    method = options.get("method", "guided")
    if system is None:
        system = method.strip().lower() if isinstance(method, str) else describe(method)
    if not system.strip():
        raise OptionError("the system's name is empty")
    is_oracle = isinstance(method, str) and method.partition(":")[0].strip().lower() == ORACLE
    if is_oracle:
        options = options | {"method": method_named(method, references=())}
    default = _with_absolute_paths(settings(**options))
    _try_out(default, query, since)
    categories = NAMES if default.aspects == "auto" else ()
    asked = {"query": query and repr(query), "since": since and f"#{digest(*sorted(d.text for d in since))}"}
    variants: dict[str, dict[str, Any]] = {name: options | {"aspects": name} for name in categories}
    return Plan(
        system=system,
        signature=default.signature + "".join(f"|{name}={value}" for name, value in asked.items() if value),
        default=default,
        by_category={name: _with_absolute_paths(settings(**each)) for name, each in variants.items()},
        oracle=method if is_oracle else None,
        query=query,
        since=tuple(since),
    )


def _content(each: Document) -> str:
    """Rows cite a document by its id, and repeat its other fields."""
    fields = each.id, each.headline, each.source, each.url, sorted(each.meta.items())
    return f"{fields}{each.date}\0{each.text}"


def _with_absolute_paths(chosen: Settings) -> Settings:
    """A worker may have another working folder."""
    semantic = chosen.semantic.absolute() if isinstance(chosen.semantic, Path) else chosen.semantic
    return replace(chosen, model=chosen.model and chosen.model.absolute(), semantic=semantic)


def _try_out(chosen: Settings, query: str | None, since: Sequence[Document]) -> None:
    """A wrong template or a missing model then ends the run at once, and is not blamed on every topic."""
    try:
        make_brief([_TRIAL], replace(chosen, method=method_named("lead")), None, query, list(since))
    except InputError as error:
        raise OptionError(str(error)) from None
