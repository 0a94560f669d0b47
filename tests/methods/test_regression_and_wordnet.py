import json
import random

import multigist as mg
from multigist.text.analyse import analyse
from multigist.text.wordnet import CLASSES, concept_terms, word_classes


def synonyms(corpus):
    """For each token, the first that counts as the same word."""
    terms = concept_terms(corpus).tolist()
    return list(map(terms.index, terms))


def nonsense(chance):
    words = ("".join(chance.choices("bdgkpt", k=3)) + "ork" for _ in range(10))
    return " ".join(words).capitalize() + "."


def test_regression_learns_from_references_that_closing_sentences_matter(cli, tmp_path):
    chance = random.Random(0)
    *known, unseen = [[nonsense(chance) for _ in range(4)] for _ in range(12)]
    rows = [
        {"id": str(number), "documents": [{"text": " ".join(each)}], "references": each[2:]}
        for number, each in enumerate(known)
    ]
    (tmp_path / "topics.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert cli("train", "regression", tmp_path / "topics.jsonl", "-o", tmp_path / "model").status == 0
    options = {"sentences": 1, "method": "regression:stray=0"}
    assert mg.summarize(" ".join(unseen), **options).text == unseen[0]
    assert mg.summarize(" ".join(unseen), **options, model=tmp_path / "model").text in unseen[2:]


def test_regression_refuses_topics_with_nothing_to_learn_from(cli, tmp_path):
    (tmp_path / "topics.jsonl").write_text('{"id": "a", "documents": [{"text": "A flood came."}]}')
    run = cli("train", "regression", tmp_path / "topics.jsonl", "-o", tmp_path / "model")
    assert run.status == 2 and "training needs topics" in run.err


def test_the_shipped_table_knows_classes_irregular_forms_and_synonyms():
    corpus = analyse(["children fled cars automobile"])
    nouns, verbs = (each[corpus.tokens.term] for each in word_classes(corpus))
    assert (CLASSES[nouns[0]], CLASSES[verbs[1]], CLASSES[nouns[2]]) == (
        "noun.person",
        "verb.motion",
        "noun.artifact",
    )
    assert synonyms(corpus) == [0, 1, 2, 2]


def test_english_synonyms_do_not_apply_to_another_language():
    assert synonyms(analyse(["car auto"], "de")) == [0, 1]


def test_the_table_is_rebuilt_from_database_files(cli, tmp_path):
    files = dict.fromkeys(
        ["index.verb", "index.adj", "data.verb", "data.adj", "verb.exc", "adj.exc"], "  1 x\n"
    )
    files["index.noun"] = "  1 licence\nblorf n 2 1 @ 2 0 00000020 00000010\nsnark n 1 0 1 0 00000020\n"
    files["data.noun"] = "00000010 18 n 01 blorf\n00000020 05 n 02 blorf 0 snark\n"
    files["noun.exc"], files["cntlist.rev"] = "snerk snark\n", "blorf%1:05:00:: 1 3\n"
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert (
        cli("train", "wordnet", tmp_path, "-o", tmp_path / "model").out == "3 stems in 1 groups of synonyms\n"
    )
    corpus = analyse(["blorf car snerk"], model=tmp_path / "model")
    assert synonyms(corpus) == [0, 1, 0]
    assert CLASSES[word_classes(corpus)[0][corpus.tokens.term[0]]] == "noun.animal"
    (tmp_path / "data.noun").write_text("not WordNet\n")
    assert "data.noun: line 1" in cli("train", "wordnet", tmp_path, "-o", tmp_path / "model").err
