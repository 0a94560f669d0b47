import json
import tracemalloc

import pytest

import multigist as mg
from multigist.readers.topics import find_summaries, placed_topics

ROW = {
    "id": 2,
    "documents": [{"text": "One.", "id": 7, "date": "2024-03-05", "url": None, "desk": "news"}],
    "title": "Dam",
    "query": None,
    "since": [1],
    "references": ["A dam failed."],
    "units": [{"text": "dam", "weight": 2}, {"text": "town", "weight": None}],
}
GOOD = json.dumps(ROW)


@pytest.mark.parametrize("content", [GOOD, json.dumps([ROW]), json.dumps(ROW, indent=1)])
def test_a_row_gives_its_topic(save, content):
    assert list(mg.read_topics(save("t.json", content))) == [
        mg.Topic(
            "2",
            (mg.Document("One.", id="7", date="2024-03-05", meta={"desk": "news"}),),
            title="Dam",
            since=("1",),
            references=("A dam failed.",),
            units=(mg.Unit("dam", 2), mg.Unit("town", 1)),
        )
    ]


def test_documents_in_a_topic_have_distinct_ids(save):
    row = {"id": "t", "documents": ["Same.", "Same.", {"id": "a", "text": "x"}, {"id": "a", "text": "y"}]}
    (topic,) = mg.read_topics(save("t.jsonl", json.dumps(row)))
    made = mg.Document("Same.").id
    assert [document.id for document in topic.documents] == [made, f"{made}~2", "a", "a~2"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "t", ', "not valid JSON"),
        ("[1]", "must be an object, not a list"),
        ('{"documents": []}', 'has no "id"'),
        ('{"id": "t", "docs": []}', 'has no "documents"'),
        ('{"id": "t", "documents": ["a", {"body": "b"}]}', 'document 2: has no "text"'),
        ('{"id": "t", "documents": [{"text": "a", "date": "soon"}]}', "document 1: 'soon' is not a date"),
        ('{"id": "t", "documents": [], "references": [1]}', '"references" must be text'),
        ('{"id": "t", "units": [{"text": "a", "weight": -1}]}', 'unit 1: "weight"'),
    ],
)
def test_a_bad_topic_is_reported_by_line_while_the_rest_go_on(save, line, cause):
    path, errors = save("t.jsonl", f"{GOOD}\n{line}\n{GOOD}"), []
    assert [place for place, _ in placed_topics(path, on_error=errors.append)] == [
        "t.jsonl, line 1",
        "t.jsonl, line 3",
    ]
    assert len(errors) == 1
    with pytest.raises(mg.InputError, match=f"^t.jsonl, line 2.*{cause}"):
        list(mg.read_topics(path))


@pytest.mark.parametrize(("name", "content"), [("t.jsonl", "\n"), ("t.csv", "id,reference\n")])
def test_an_empty_file_is_an_error(save, name, content):
    with pytest.raises(mg.InputError, match="holds no topics"):
        list(mg.read_topics(save(name, content)))


def test_memory_does_not_grow_with_the_file(save):
    def peak(rows):
        path = save("t.jsonl", (json.dumps({"id": "t", "documents": ["word " * 4000]}) + "\n") * rows)
        tracemalloc.start()
        try:
            assert sum(1 for _ in mg.read_topics(path)) == rows
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(100) * 1.5 > peak(1000)


def test_a_folder_of_folders_gives_a_topic_each(save):
    save("all/dam/a.txt", "One.")
    save("all/dam/references/1.txt", "A reference.\n")
    save("all/dam/summaries/ours.txt", "A summary.\n")
    save("all/empty/photo.jpg", "x")
    save("all/plan-B/more/b.txt", "Two.")
    save("all/README.md", "About these folders.")
    errors, notes = [], []
    assert list(mg.read_topics("all", on_error=errors.append, on_note=notes.append)) == [
        mg.Topic("dam", (mg.Document("One.", id="all/dam/a.txt"),), references=("A reference.",)),
        mg.Topic("plan-B", (mg.Document("Two.", id="all/plan-B/more/b.txt"),)),
    ]
    assert [str(error).split(";")[0] for error in errors] == ["all/empty: no documents"]
    assert [note.code for note in notes] == ["passed-over"]
    assert list(find_summaries("all")) == [mg.Summary("dam", "ours", "A summary.")]


TOPIC_FILE = """<TACtaskdata>
<topic id="D1001A" category="2">
<title> Raid on B&B </title><narrative>Who did it?</narrative>
<docsetA id="D1001A-A"><doc id="APW19990421.0001" /><doc id="APW19990421.0002" /></docsetA>
<docsetB id="D1001A-B"><doc id="APW19990422.0003"/></docsetB>
</topic>
</TACtaskdata>"""


def sgml(*ids):
    return "".join(f"<DOC><DOCNO>{id}</DOCNO><TEXT>Text {id[-1]}.</TEXT></DOC>\n" for id in ids)


@pytest.fixture
def tac(save):
    save("tac/docs/D1001A/D1001A-A/APW19990421.0001", sgml("APW19990421.0001"))
    save("tac/docs/D1001A/D1001A-A/APW19990421.0002", sgml("APW19990421.0002"))
    save("tac/docs/D1001A/D1001A-B/several", sgml("APW19990422.0003"))
    for name in ("models/D1001-A.M.100.A.F", "models/D1001-A.M.100.A.B", "models/D1001-B.M.100.A.F"):
        save(f"tac/ROUGE/{name}", f"By {name[-1]}.\n")
    save("tac/BE/models/D1001-A.M.100.A.F", "(parse)")
    save("tac/ROUGE/peers/D1001-B.M.100.A.22", "By a system.\n")
    return save("tac/topics.xml", TOPIC_FILE)


def test_a_nist_topic_file_finds_its_documents_and_references(tac):
    first, update = mg.read_topics(tac)
    assert (first.id, first.title, first.query, first.category) == (
        "D1001-A",
        "Raid on B&B",
        "Who did it?",
        "attack",
    )
    assert [document.text for document in first.documents] == ["Text 1.", "Text 2."]
    assert (first.since, first.references) == ((), ("By B.", "By F."))
    assert (update.id, update.since, update.references) == ("D1001-B", ("D1001-A",), ("By F.",))
    assert [document.id for document in update.documents] == ["APW19990422.0003"]
    assert list(mg.read_topics("tac")) == [first, update]
    assert list(find_summaries("tac")) == [mg.Summary("D1001-B", "22", "By a system.")]


def test_nist_folders_need_no_topic_file(tac):
    assert [(topic.id, topic.since) for topic in mg.read_topics("tac/docs")] == [
        ("D1001-A", ()),
        ("D1001-B", ("D1001-A",)),
    ]


def test_a_missing_document_spoils_only_its_own_topic(tac, save):
    path, errors = save("elsewhere/topics.xml", TOPIC_FILE.replace("0002", "0009")), []
    assert [topic.id for topic in mg.read_topics(path, folders=["tac"], on_error=errors.append)] == [
        "D1001-B"
    ]
    assert "line 2: topic D1001-A: the document APW19990421.0009 is not found under tac" in str(errors[0])


def test_a_duc_topic_takes_the_folder_of_its_name(save):
    save("duc/D0601A/NYT19990421.0001", sgml("NYT19990421.0001"))
    save("duc/models/D0601.M.250.A.C", "By C.")
    (topic,) = mg.read_topics(
        save("duc/t.sgml", "<topic>\n<num> d0601a </num>\n<narr> Why? </narr>\n</topic>")
    )
    assert (topic.id, topic.query, topic.references, len(topic.documents)) == ("D0601", "Why?", ("By C.",), 1)


@pytest.mark.parametrize(("name", "text"), [("t.jsonl", GOOD), ("t.json", f"[\n{GOOD}\n]")])
def test_topics_copied_with_their_fence_read_the_same(save, name, text):
    assert list(mg.read_topics(save(name, f"```json\n{text}\n```\n"))) == list(
        mg.read_topics(save(name, text))
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.jsonl", '{"id": 7, "article": "It fell.", "highlights": "A dam."}'),
        ("t.jsonl", '{"doc_id": "7", "document": "It fell.", "summary": "A dam."}'),
        ("t.csv", "ID;Article;Reference;since\n7;It fell.;A dam.;\n"),
        ("t.csv", "topic,documents,references\n7,['It fell.'],['A dam.']\n"),
    ],
)
def test_a_data_sets_rows_are_topics(save, name, content):
    expected = mg.Topic("7", (mg.Document("It fell."),), references=("A dam.",))
    assert list(mg.read_topics(save(name, content))) == [expected]


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("s.jsonl", '{"topic": "t", "system": "a", "summary": "A dam."}', "give the topics first"),
        ("s.txt", "A dam fell.\n", "use --candidates"),
    ],
)
def test_summaries_in_place_of_topics_get_advice(save, name, content, advice):
    with pytest.raises(mg.InputError, match=advice):
        list(mg.read_topics(save(name, content)))
