import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import multigist as mg
from multigist.aspects import network
from multigist.aspects.recognise import find_aspects, recognise
from multigist.aspects.templates import NAMES
from multigist.records.template import Aspect, Template
from multigist.text.analyse import analyse

EXAMPLES = Path(__file__).parents[2] / "examples"
REPORTS = {
    "accident": "A magnitude 6.1 earthquake struck northern Valdia on Monday, killing at least 12 people. "
    "Hundreds of homes were destroyed. Rescue teams are searching the rubble for survivors, officials said.",
    "attack": "A suicide bomber killed 14 people at a market in Kelderby on Friday, police said. "
    "The Northern Front claimed responsibility for the attack.",
    "health": "An outbreak of salmonella has sickened 200 people in five states, officials said on Tuesday. "
    "The infection causes fever and diarrhoea. The producer has recalled its eggs.",
    "resource": "The Senn river dolphin is close to extinction, conservationists reported on Monday. "
    "The endangered species is threatened by pollution and the loss of its habitat.",
    "trial": "Former banker Tom Aske was sentenced to six years in prison on Monday by a court in Kelderby. "
    "He had pleaded guilty to three counts of fraud, prosecutors said.",
    "event": "Norla Systems announced a new tablet computer in Geneva on Tuesday. "
    "The company said that it cut the price because sales of its older models had slowed.",
}
NOT_NEWS = (
    'She looked at him and smiled. "You never listen," she whispered. He turned away. The fire was out, '
    "and he could not see her face. He wanted to run. Something moved behind the door.",
    "Open the menu and select your network. Enter the password, then press Save. If it does not "
    "turn green, unplug the cable and try again. You can reset the device at any time.",
    "hey are you coming tonight?\n\nyeah i think so, what time\n\n8? bring snacks lol\n\nok see you",
)
RECALL = (
    "Norla has withdrawn its Swift kettle from shops, the company said. It was founded by two brothers. "
    "The handle can overheat and melt. Customers will be reimbursed in full. Shops reopen on 4 March."
)
OWN = Template(
    "recall",
    [
        Aspect("REFUND", "Will buyers get a refund?", ["money back", "compensation"]),
        Aspect("FAULT", "What is the defect?", ["overheating", "catches fire"]),
        Aspect("VOLCANO", "Which volcano erupted?"),
    ],
)


def answers(*arguments, **options):
    found = {}
    for span in find_aspects(*arguments, **options):
        found[span.aspect] = f"{found.get(span.aspect, '')} {span.text}".strip()
    return found


def tokenised(text):
    return re.sub(r"([,.])(?= |$)", r" \1", text)


@pytest.mark.parametrize("category", REPORTS)
@pytest.mark.parametrize("written", [str, str.lower, str.upper, tokenised])
def test_the_category_is_detected_however_the_text_is_written(category, written):
    assert recognise(analyse([written(REPORTS[category])])).template.name == category


@pytest.mark.parametrize("text", NOT_NEWS, ids=["story", "manual", "chat"])
def test_text_that_is_not_news_has_no_category(text):
    assert find_aspects(text) == []


def test_most_documents_decide_the_category():
    corpus = analyse([REPORTS["trial"], *mg.read(EXAMPLES / "monday")])
    assert recognise(corpus).template.name == "accident"


@pytest.mark.parametrize(
    ("category", "aspect", "answer"),
    [
        ("accident", "WHEN", "Monday"),
        ("accident", "WHERE", "northern Valdia"),
        ("accident", "WHO_AFFECTED", "at least 12 people"),
        ("accident", "DAMAGES", "homes were destroyed"),
        ("accident", "COUNTERMEASURES", "searching the rubble"),
        ("attack", "PERPETRATORS", "suicide bomber"),
        ("health", "COUNTERMEASURES", "recalled"),
        ("resource", "THREATS", "pollution"),
        ("trial", "SENTENCE", "six years in prison"),
        ("trial", "PLEAD", "pleaded guilty"),
        ("event", "WHO", "Norla Systems"),
        ("event", "WHEN", "Tuesday"),
    ],
)
@pytest.mark.parametrize("written", [str, str.lower, tokenised])
def test_a_plain_answer_is_found(category, aspect, answer, written):
    assert written(answer) in answers(written(REPORTS[category]), category)[aspect]


def test_short_lines_before_the_lead_do_not_hide_it():
    found = answers(f"Watch it again.\n\nHere is the story.\n\n{REPORTS['event']}", "event")
    assert "Norla Systems" in found["WHO"]


def test_offsets_are_into_each_document_in_the_order_given():
    documents = mg.read(EXAMPLES / "monday")[::-1]
    texts, spans = {each.id: each.text for each in documents}, find_aspects(documents)
    assert [*dict.fromkeys(span.document for span in spans)] == list(texts)
    for span in spans:
        assert " ".join(texts[span.document][span.start : span.end].split()) == span.text
        assert 0.5 <= span.score <= 1


def rows(spans):
    return list(zip(spans.sentence, spans.aspect, spans.start, spans.end, strict=True))


def test_a_sentence_has_the_same_spans_whatever_is_read_with_it(monkeypatch):
    corpus = analyse(mg.read(EXAMPLES / "monday"))
    recognition = recognise(corpus)
    every = rows(recognition.spans())
    assert rows(recognition.spans(np.array([9, 0, 3]))) == [row for row in every if row[0] in (0, 3, 9)]
    assert not len(recognition.spans(np.zeros(0, int)))
    monkeypatch.setattr(network, "TOKENS_AT_A_TIME", 20)
    assert rows(recognise(corpus).spans()) == every


@pytest.mark.parametrize("text", ["Fire", "the of and", "1", "word " * 3000], ids=len)
@pytest.mark.parametrize("aspects", ["auto", *NAMES, OWN], ids=lambda each: getattr(each, "name", each))
def test_odd_text_gives_spans_within_it(text, aspects):
    assert all(0 <= span.start < span.end <= len(text) for span in find_aspects(text, aspects))


def test_an_untrained_template_finds_words_of_like_meaning_and_nothing_for_what_is_absent():
    assert answers(RECALL, OWN) == {
        "FAULT": "The handle can overheat and melt",
        "REFUND": "Customers will be reimbursed in full",
    }


def test_the_subjects_own_words_do_not_answer_an_untrained_aspect():
    spans = find_aspects(mg.read(EXAMPLES / "monday"), Template("t", ["replacement buses"]))
    assert "replacement buses" in max(spans, key=lambda span: span.score).text
    assert not any("derail" in span.text for span in spans)


def test_an_untrained_template_works_with_embeddings():
    pytest.importorskip("onnxruntime", reason="needs the semantic extra")
    found = answers(RECALL, OWN, semantic=True)
    assert "reimbursed" in found["REFUND"]
    assert "VOLCANO" not in found


def test_an_untrained_time_is_only_the_time():
    template = Template("t", [Aspect("REOPENING", "When do shops reopen?", kind="time")])
    assert answers(RECALL, template) == {"REOPENING": "4 March"}


def test_a_file_can_add_an_aspect_to_trained_ones(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('name = "accident"\naspects = ["RUBBLE", "WHERE", "WHEN"]')
    found = answers(REPORTS["accident"], path)
    assert (found["WHEN"], found["WHERE"]) == ("Monday", "northern Valdia")
    assert "rubble" in found["RUBBLE"]


def test_another_language_takes_an_own_template_but_no_shipped_one():
    text = "Ein Zug ist am Montag bei Kelderby entgleist. Die Ursache war ein Erdrutsch."
    assert recognise(analyse([text], "de"), "accident") is None
    assert answers(text, Template("t", ["Ursache"]), language="de") == {
        "Ursache": "Die Ursache war ein Erdrutsch"
    }
    with pytest.raises(mg.OptionError, match="for English"):
        find_aspects(text, language="de")


def test_an_unknown_name_lists_the_templates():
    with pytest.raises(mg.OptionError, match="no template 'acident'; choose from auto, none, accident"):
        find_aspects(RECALL, "acident")


def test_recognising_imports_nothing_slow():
    code = (
        "import sys; from multigist.aspects.recognise import find_aspects; import multigist as mg;"
        f"assert find_aspects({REPORTS['attack']!r});"
        "assert not {'scipy', 'sklearn', 'numba', 'onnxruntime', 'torch'} & set(sys.modules);"
        f"assert mg.summarize({REPORTS['attack']!r}, method='polyu').text;"
        "assert not {'sklearn', 'textblob', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
