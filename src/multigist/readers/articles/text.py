"""Plain text, kept as it is."""

from multigist.readers.articles import exports
from multigist.readers.articles.drafts import Draft, File


def drafts(file: File) -> list[Draft]:
    text = file.text()
    return exports.articles(text, file.name) or [Draft(file.name, text)]
