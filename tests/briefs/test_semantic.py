"""`summarize` with the real embedding model."""

import pytest
from fiction import reports

import multigist as mg

pytest.importorskip("onnxruntime", reason="needs the semantic extra")


def test_a_query_is_matched_by_its_meaning():
    query = "financial cost for insurance firms"
    assert mg.summarize(reports(), query=query, sentences=1, semantic=True).text.startswith("Insurers")
    assert mg.summarize(reports(), query="famous chess tournaments", semantic=True).text == ""


def test_a_paraphrase_with_few_words_in_common_gives_way_to_news():
    old = "Doctors say that the new medicine lowers blood pressure in elderly patients."
    new = "Physicians say the new drug reduces hypertension in older patients."
    fresh = "The regulator will decide on a licence in March."
    assert new in mg.summarize([new, fresh], since=old).text
    assert mg.summarize([new, fresh], since=old, semantic=True).text == fresh


def test_a_folder_without_the_model_is_an_error_that_names_its_files(tmp_path):
    with pytest.raises(mg.InputError, match=r"tokenizer\.json"):
        mg.summarize(reports(), semantic=tmp_path)
