"""Plain text, kept as it is."""

from multigist.readers.articles.drafts import Draft, File


def drafts(file: File) -> list[Draft]:
    return [Draft(file.name, file.text())]
