"""Fuzzes the readers of topic rows and of NIST's topic files: python -m fuzz.topics"""

import tempfile
from pathlib import Path

import multigist as mg
from fuzz.driver import main
from multigist.records.dates import instant

SEEDS = (
    b'{"id": 1, "documents": [{"text": "A dam failed.", "id": "a",'
    b' "date": "5 March 2024 10:00 GMT+1", "x": [1]},'
    b' "Two."], "title": "Dam", "references": ["r"], "units": [{"text": "u", "weight": 2}]}\n'
    b'{"id": "b", "since": [1],'
    b' "documents": [{"text": "c", "date": "25/03/2024"}, {"text": "d", "date": 45356}]}\n',
    b'[\n{"id": "t", "documents": [{"text": "One.", "date": "2024-03-05T10:00:00+01:00", "url": null}]}\n]',
    b'<TACtaskdata><topic id="D1001A" category="2"><title>A & B</title><narrative>Why?</narrative>\n'
    b'<docsetA id="D1001A-A"><doc id="APW19990421.0284"/></docsetA>\n'
    b'<docsetB id="D1001A-B"><doc id="inside" /></docsetB></topic></TACtaskdata>',
    b"<topic><num> D0601A </num><title> Dams </title><narr> Why? </narr></topic>",
)
TOKENS = (
    *(
        b'"date":',
        b'"weight":',
        b'"id":',
        b"NaN",
        b"true",
        b"{}",
        b"[]",
        b"\\ud83d",
        b"\\n",
        b"+99:99",
        b" EST",
    ),
    *(b"<topic>", b"</topic>", b"<docsetC>", b"<doc>", b"<docs>", b"/>", b"<!--", b"id=", b"../", b"&#10;"),
)
FILES = {
    "D1001A/D1001A-A/APW19990421.0284": "<DOC><DOCNO>APW19990421.0284</DOCNO><TEXT>One.</TEXT></DOC>",
    "D0601A/many": '<DOC id="inside"><TEXT>Two.</TEXT></DOC><DOC id="other"><TEXT>Three.</TEXT></DOC>',
    "models/D1001-A.M.100.A.F": "A reference.",
}


def target(path: Path, folder: str) -> None:
    for topic in mg.read_topics(path, folders=[folder]):
        assert topic.id.encode()
        assert len({document.id for document in topic.documents}) == len(topic.documents)
        sorted(instant(document.date) for document in topic.documents if document.date)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, text in FILES.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        main(lambda path: target(path, folder), SEEDS, TOKENS)
