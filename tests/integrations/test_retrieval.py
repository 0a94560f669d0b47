"""The compressor and the postprocessor, against the real packages."""

import asyncio
from copy import deepcopy
from typing import NamedTuple

import pytest
from fiction import REPORTS

import multigist as mg

DAM = "The Orvan dam broke on Monday after a week of rain."
ROAD = "Engineers closed the valley road below the dam until Friday."
CHOIR = "The town choir won a prize for its singing in the spring."


class Item(NamedTuple):
    id: str
    text: str
    metadata: dict


def through_langchain(items, query, **options):
    documents = pytest.importorskip("langchain_core.documents")
    from multigist.integrations.langchain import MultigistCompressor

    given = [documents.Document(each.text, id=each.id, metadata=each.metadata) for each in items]
    before, compressor = deepcopy(given), MultigistCompressor(**options)
    found = compressor.compress_documents(given, query)
    assert given == before and asyncio.run(compressor.acompress_documents(given, query)) == found
    return [Item(each.id, each.page_content, each.metadata) for each in found]


def through_llamaindex(items, query, **options):
    schema = pytest.importorskip("llama_index.core.schema")
    from multigist.integrations.llamaindex import MultigistPostprocessor

    nodes = [
        schema.TextNode(id_=each.id, text=each.text, metadata=each.metadata, start_char_idx=7)
        for each in items
    ]
    given = [schema.NodeWithScore(node=each, score=0.5) for each in nodes]
    before = deepcopy(given)
    found = MultigistPostprocessor(**options).postprocess_nodes(given, query_str=query)
    assert given == before
    for each in found:
        assert (each.score, each.node.start_char_idx) == (0.5, 7)
        assert "multigist" not in each.node.get_content(schema.MetadataMode.LLM)
    return [Item(each.node_id, each.text, each.metadata) for each in found]


@pytest.fixture(params=[through_langchain, through_llamaindex], ids=["langchain", "llamaindex"])
def compress(request):
    return request.param


@pytest.mark.parametrize("step", [1, -1])
def test_order_ids_and_metadata_are_the_retrievers(compress, step):
    items = [
        Item("b", f"\n  {ROAD}", {"id": "one file", "date": "2024-03-05", "start_index": 900}),
        Item("a", DAM, {"id": "one file", "date": "2024-03-04", "start_index": 0}),
    ][::step]
    found = compress(items, "dam")
    assert [each.id for each in found] == [each.id for each in items]
    for each, item in zip(found, items, strict=True):
        start = item.text.index(each.text)
        assert each.metadata == item.metadata | {"multigist_spans": [[start, len(item.text)]]}


def test_the_budget_is_for_all_the_documents_and_spans_quote_them(compress):
    found = compress([Item(id, text, {}) for id, text in REPORTS.items()], "What happened?", words=60)
    assert 0 < sum(len(each.text.split()) for each in found) <= 60
    for each in found:
        quoted = " ".join(REPORTS[each.id][start:end] for start, end in each.metadata["multigist_spans"])
        assert quoted.split() == each.text.split()


def test_a_document_beside_the_point_and_a_copy_are_dropped(compress):
    items = [Item("choir", CHOIR, {}), Item("first", DAM, {}), Item("copy", DAM, {})]
    assert [each.text for each in compress(items, "When did the dam break?", sentences=1)] == [DAM]


def test_a_query_that_shares_no_word_still_gets_a_brief(compress):
    assert [each.text for each in compress([Item("a", DAM, {})], "reservoir")] == [DAM]


@pytest.mark.parametrize("texts", [[], ["", " "], ["* * *"]])
def test_no_text_gives_nothing(compress, texts):
    assert compress([Item(str(at), text, {}) for at, text in enumerate(texts)], "dam") == []


def test_metadata_that_cannot_be_understood_is_no_error(compress):
    metadata = {"date": "03/04/05", "published": "soon", "content": 3}
    assert [each.text for each in compress([Item("a", DAM, metadata)], "dam")] == [DAM]


def test_a_wrong_setting_is_an_error_at_once(compress):
    with pytest.raises(mg.OptionError, match="only one of"):
        compress([], "dam", words=5, sentences=1)
    with pytest.raises(TypeError, match="wrods"):
        compress([], "dam", wrods=5)


def test_a_query_engine_takes_the_postprocessor():
    core = pytest.importorskip("llama_index.core")
    from llama_index.core.llms import MockLLM
    from llama_index.core.schema import TextNode

    from multigist.integrations.llamaindex import MultigistPostprocessor

    stored = MultigistPostprocessor.from_dict(MultigistPostprocessor(sentences=1).to_dict())
    index = core.VectorStoreIndex([TextNode(text=f"{CHOIR} {DAM}")], embed_model=core.MockEmbedding(4))
    engine = index.as_query_engine(llm=MockLLM(), node_postprocessors=[stored])
    assert [each.text for each in engine.query("When did the dam break?").source_nodes] == [DAM]
