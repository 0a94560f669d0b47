"""Feeds and pages from the web. Only this package and the downloads of models use the network."""

import os


def is_address(source: str | os.PathLike[str]) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def is_list(source: str | os.PathLike[str]) -> bool:
    """Whether it is an OPML file. Some feed readers export one under the suffix .xml."""
    name = os.fspath(source).lower()
    if name.endswith(".xml") and os.path.isfile(source):  # noqa: PTH113 (Path.is_file raises on a long name)
        with open(source, "rb") as file:  # noqa: PTH123
            return b"<opml" in file.read(2000).replace(b"\0", b"")
    return name.endswith(".opml")
