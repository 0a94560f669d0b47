"""From folders of documents to scores, with references and other systems' summaries found by name."""

import json

import pytest

OLD = "A flood closed the bridge in Kelderby on Monday."
NEW = "Prosecutors charged the owner of the dam with neglect on Friday."
TOPICS = """<TACtaskdata><topic id="D1001A" category="1"><title>Kelderby flood</title>
<docsetA id="D1001A-A"><doc id="NW1"/></docsetA>
<docsetB id="D1001A-B"><doc id="NW2"/></docsetB>
</topic></TACtaskdata>"""
SCORE = ("--metrics", "rouge1", "--format", "jsonl")


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def recalls(run):
    assert run.status == 0, run.err
    rows = map(json.loads, run.out.splitlines())
    return {(row["topic"], row["system"]): row["scores"]["rouge1-recall"] for row in rows}


@pytest.mark.parametrize("apart", [False, True])
def test_a_nist_topic_file_is_summarized_as_an_update_and_scored_beside_its_peers(cli, tmp_path, apart):
    document = "<DOC><DOCNO>{}</DOCNO><TEXT><P>{}</P></TEXT></DOC>".format
    files = {
        "docs/D1001A/D1001A-A/NW1": document("NW1", OLD),
        "docs/D1001A/D1001A-B/NW2": document("NW2", f"{OLD} {NEW}"),
        "models/D1001-A.M.100.A.F": OLD,
        "models/D1001-B.M.100.A.F": NEW,
        "peers/D1001-A.M.100.A.7": "Kelderby bridge closed",
        "peers/D1099-A.M.100.A.7": "Another topic",
    }
    tac, out = tmp_path / "tac", tmp_path / "ours.jsonl"
    topics = tmp_path / "apart" / "topics.xml" if apart else tac / "topics.xml"
    write(tac, files | {topics: TOPICS})
    where = ("--folder", tac / "docs", "--folder", tac / "models", "--folder", tac / "peers") * apart
    assert cli("batch", topics, "-o", out, "--jobs", 1, *where).status == 0
    rows = [(row["summary"], row["category"]) for row in map(json.loads, out.read_text().splitlines())]
    assert rows == [(OLD, "accident"), (NEW, "accident")]

    peer = {("D1001-A", "7"): pytest.approx(3 / 9)}
    run = cli("score", topics, out, tac / "peers", *where, *SCORE)
    assert recalls(run) == {("D1001-A", "guided"): 1, ("D1001-B", "guided"): 1} | peer
    assert "D1099-A" in run.err
    assert recalls(cli("score", topics, *where, *SCORE)) == peer
    assert recalls(cli("score", topics, tac / "peers/D1001-A.M.100.A.7", *where, *SCORE)) == peer


def test_topic_folders_are_scored_alike_in_one_process_and_in_two(cli, tmp_path):
    write(tmp_path, {"flood/a.txt": OLD, "flood/references/1.txt": OLD})
    assert "holds no summary named" in cli("score", tmp_path).err
    write(tmp_path, {"flood/summaries/short.txt": "Kelderby bridge closed"})
    run = cli("score", tmp_path, *SCORE)
    assert recalls(run) == {("flood", "short"): pytest.approx(3 / 9)}
    assert cli("score", tmp_path, *SCORE, "--jobs", 2) == run


def test_a_file_of_topic_rows_needs_summaries(cli, topics_file):
    run = cli("score", topics_file(1))
    assert run.status == 2 and "give SUMMARIES" in run.err
