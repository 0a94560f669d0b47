"""A story's brief. In a digest, an update says less than `summarize` would."""

from dataclasses import replace

from msgspec import structs

from multigist.briefs.settings import Settings
from multigist.briefs.summarize import make_brief
from multigist.methods.guided.method import Guided
from multigist.methods.guided.news import FILLER, must_choose, news_of
from multigist.methods.task import Selection, Task
from multigist.records.digest import Story
from multigist.records.document import Document
from multigist.records.note import Note
from multigist.stories.headlines import heading

_NO_DEVELOPMENT = Note(
    "no-development", "no development found: the new articles seem to be comment or background"
)


class _NotingFiller(Guided):
    def __call__(self, task: Task) -> Selection:
        only_filler = must_choose(task) and news_of(task).max() < FILLER
        return super().__call__(task)._replace(notes=[_NO_DEVELOPMENT] if only_filler else [])


def with_brief(story: Story, read: list[Document], chosen: Settings) -> Story:
    seen = [document for topic in story.earlier for document in topic.documents]
    if seen and len(read) == 1 and chosen.aspects == "auto":  # its facts would only repeat who and where
        signature = chosen.signature.replace("|aspects=auto|", "|aspects=none|")
        chosen = replace(chosen, aspects="none", signature=signature)
    if seen and type(chosen.method) is Guided:
        chosen = replace(chosen, method=_NotingFiller(chosen.method.aspect_share))
    brief = make_brief(read, chosen, story.topic.title, None, seen)
    topic = structs.replace(story.topic, title=heading(brief, story.topic.title))
    if _NO_DEVELOPMENT in brief.notes:  # the headline says as much as a sentence of comment would
        brief = structs.replace(brief, text="", sentences=(), conflicts=()).with_context(brief.context)
    return structs.replace(story, topic=topic, brief=brief)
