"""Fuzzes the readers behind `multigist rouge155`: XML configurations, file lists and summaries."""

from contextlib import suppress
from pathlib import Path

from fuzz import driver
from multigist import MultigistError
from multigist.readers.datasets.rouge_config import FORMATS, read_config, read_file_list, read_summary

EVAL = (
    b'<EVAL ID="%d">\n<PEER-ROOT>systems</PEER-ROOT><MODEL-ROOT> models </MODEL-ROOT>\n'
    b'<INPUT-FORMAT TYPE="SEE"></INPUT-FORMAT>\n<PEERS><P ID="1">a.html</P><P ID="2">b.html</P></PEERS>\n'
    b'<MODELS><M ID="A">a.html</M><M ID="B">b.html</M></MODELS></EVAL>\n'
)
SEEDS = (
    b'<?xml version="1.0"?>\n<ROUGE-EVAL version="1.55">\n' + EVAL % 1 + EVAL % 2 + b"</ROUGE-EVAL>\n",
    b"<rouge-eval>" + EVAL % 1 + EVAL.lower() % 1 + b"</rouge-eval>",
    b"# system, references\nsystems/1.txt models/1a.txt\tmodels/1b.txt\n\nsystems/2.txt models/2.txt\n",
    b'<html>\n<a size="9" name="1">[1]</a> <a href="#1" id=1>The river rose.</a>\n</html>\n',
    b'<DOC>\n<S SNTNO="1a,2">The river rose.</S>\n</DOC>\n',
)
TOKENS = (
    *(b"<EVAL>", b"</EVAL>", b'<EVAL ID="1"/>', b"<P/>", b'<M ID="A">m</M>', b"<PEERS/>", b"SIMPLE", b"#"),
    *(b"<!-- -->", b"<![CDATA[x]]>", b"&#10;", b"&#0;", b"&x;", b'<!DOCTYPE a SYSTEM "a">', b' xmlns="a"'),
    *(b'<a href="#', b"</a>", b"<S SNTNO=", b"\xff\xfe", b"\x1f\x8b"),
)


def read(path: Path) -> None:
    """Every reader sees every input, so a refusal by one must not end the run."""
    for text_format in FORMATS:
        with suppress(MultigistError):
            read_summary(str(path), text_format, lambda _: None)
    for reader in (read_config, lambda path: read_file_list(path, "SPL", "X")):
        try:
            assert all(evaluation.models for evaluation in reader(path))
        except MultigistError as error:
            if "\n" in str(error):
                raise


if __name__ == "__main__":
    driver.main(read, SEEDS, TOKENS)
