"""Fuzzes the reader of DUCView's files: python -m fuzz.ducview"""

from pathlib import Path

from fuzz.driver import main
from multigist.metrics.pyramid import modified, original
from multigist.readers.datasets.ducview import read_ducview

PYRAMID = (
    b"<pyramid><startDocumentRegEx><![CDATA[-+\\nREF\\.\\p{Upper}{1,2}\\n]]></startDocumentRegEx>\n"
    b"<text><line>--</line><line>REF.A</line><line>A dam broke. Two died.</line>"
    b"<line>--</line><line>REF.B</line><line>The dam &amp; a road failed.</line></text>\n"
    b'<scu uid="1" label="A dam broke"><contributor label="x"><part label="x" start="9" end="20"/>'
    b'</contributor><contributor label="y"><part label="y" start="41" end="48"/></contributor></scu>\n'
    b'<scu uid="2" label=""><contributor label="z"><part label="z" start="22" end="30"/></contributor></scu>'
    b"</pyramid>"
)
SEEDS = (
    PYRAMID,
    b'<?xml version="1.0"?>\n<!DOCTYPE peerAnnotation [<!ELEMENT line (#PCDATA)>]>\n<peerAnnotation>'
    + PYRAMID
    + b'<annotation><text><line>Two died.</line></text><peerscu uid="1" label="a"/><peerscu uid="2">'
    b'<contributor label="b"/></peerscu><peerscu uid="0"><contributor/></peerscu>'
    b"</annotation></peerAnnotation>",
)
TOKENS = (
    *(b"<scu>", b'<scu uid="0"/>', b"<contributor/>", b"<part/>", b"<line/>", b"<annotation/>", b"<!ENTITY"),
    *(b"(.*)*", b"(?R)", b"(?1)", b"(?r)", b"(?x)", b"(?V1)", b"(?L)", b"{9999}", b"{e<=9}", b"\\Q", b"\\E"),
    *(b"\\K", b"(?<=", b"(?<n>", b"[a-z&&[^b]]", b"|", b"*+", b")", b"\\p{", "😀".encode(), b"&#xD800;"),
)


def target(path: Path) -> None:
    topic, summary = read_ducview(path)
    if summary:
        assert 0 <= original(topic, summary) <= 1
        assert modified(topic, summary) >= 0


if __name__ == "__main__":
    main(target, SEEDS, TOKENS, suffix=".pan")
