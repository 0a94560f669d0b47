"""Fuzzes the reader of NIST's <DOC> files: python -m fuzz.nist"""

from pathlib import Path

import multigist as mg
from fuzz.driver import main

SEEDS = (
    b"<DOC>\n<DOCNO> APW19990421.0284 </DOCNO>\n<DATE_TIME> 1999-04-21 10:02:00 </DATE_TIME>\n"
    b"<BODY><HEADLINE> Dam & bridge fail </HEADLINE>\n<TEXT>\n\tA dam &AMP; a bridge\nfailed.\n\tNobody died."
    b"<ANNOTATION>more</ANNOTATION>\n</TEXT></BODY>\n</DOC>\n",
    b'<?xml version="1.0"?><all><!-- two --><DOC id="XIN_ENG_20050115.0173" type="story">'
    b"<TEXT><P>One &#233;.</P>"
    b"<P><![CDATA[a < b]]></P></TEXT></DOC>"
    b"<doc><docno>FT1-2</docno><date>920514</date><text>Two.</text></doc></all>",
)
TOKENS = (
    *(b"<DOC>", b"</DOC>", b"<DOC ", b"<TEXT>", b"</TEXT>", b"<P>", b"<DOCNO>", b"<DATE>", b"<ANNOTATION>"),
    *(
        b"<!--",
        b"<![CDATA[",
        b"<!ENTITY",
        b"&#xD800;",
        b"&#0;",
        b"&#9999999;",
        b"/>",
        b"id=",
        b"'",
        b"13/13/13",
    ),
)


def target(path: Path) -> None:
    documents = mg.read(path)
    assert len({document.id for document in documents}) == len(documents)
    assert all(document.text.strip().encode() for document in documents)


if __name__ == "__main__":
    main(target, SEEDS, TOKENS, suffix=".sgml")
