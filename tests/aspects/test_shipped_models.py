"""Each shipped model knows what it should, so a damaged file fails here. The articles are fiction."""

import re

import numpy as np
import pytest

from multigist.aspects.features import Features
from multigist.aspects.model import Trained, load_recogniser
from multigist.aspects.network import Stretch
from multigist.aspects.polyu import load_recognisers, tagged_words
from multigist.text.analyse import analyse
from multigist.text.background import load_background
from multigist.text.word_vectors import load_word_vectors
from multigist.text.wordnet import CLASSES, concept_terms, word_classes
from multigist.training.aspects.labels import Article, Label
from multigist.training.aspects.validation import Tally
from multigist.training.polyu import PolyUTally

# Model-labelled: an answer stands in brackets, after its aspect.
LABELLED = {
    "accident": "[WHAT A passenger train derailed] near [WHERE Kelderby, Valdia] on [WHEN Monday morning], "
    "[WHO_AFFECTED killing nine people and injuring 40 others]. The line opened in 1921. "
    "[DAMAGES Three carriages were destroyed and a bridge was badly damaged]. "
    "[COUNTERMEASURES Rescue workers are searching the wreckage for survivors]. "
    "Investigators believe that the crash was caused by [WHY a broken rail]. Kelderby is known for its wool.",
    "attack": "[WHAT A car bomb exploded] at [WHERE a market in Orrin] on [WHEN Friday], "
    "[WHO_AFFECTED killing at least 14 people]. [WHO_AFFECTED Thirty others were wounded], a doctor said. "
    "[DAMAGES The blast destroyed several shops and cars]. The town lies on the coast. "
    "[PERPETRATORS The Northern Front] claimed responsibility. "
    '[COUNTERMEASURES Police have arrested two men and sealed off the area]. "It is a sad day," he said.',
    "health": "[WHAT An outbreak of cholera] has [WHO_AFFECTED killed 31 people in Senn], officials said. "
    "[WHO_AFFECTED More than 600 people have been infected]. The province has a new governor. "
    "[HOW The disease causes severe diarrhoea and vomiting]. It is spread by [WHY contaminated water]. "
    "[COUNTERMEASURES The health ministry has begun a vaccination campaign].",
    "resource": "[WHAT The Senn river dolphin] is close to extinction, conservationists reported. "
    "The species is threatened by [THREATS pollution, hunting and the loss of its habitat]. "
    "The report came out on Monday. "
    "[COUNTERMEASURES The government plans to ban fishing and create a protected reserve].",
    "trial": "[WHO Former banker Tom Aske] was [SENTENCE sentenced to six years in prison] on Monday. "
    "He was charged with [CHARGES three counts of fraud and money laundering]. Aske [PLEAD pleaded guilty]. "
    "[WHO_INV Federal prosecutors] said that [WHY he stole two million dollars from his clients]. "
    "The bank has forty branches.",
}


def labelled(category):
    text, spans = "", []
    for aspect, answer, other in re.findall(r"\[(\w+) (.*?)\]|([^[]+)", LABELLED[category]):
        if aspect:
            spans.append(Label(len(text), len(text) + len(answer), aspect))
        text += answer or other
    return Article(text, category, tuple(spans))


ARTICLES = [*map(labelled, LABELLED)]


def terms(text):
    corpus = analyse([text])
    return [corpus.vocabulary.terms[each] for each in corpus.tokens.term]


def test_the_recogniser_finds_the_category_and_the_answers_of_plain_reports():
    tally = Tally()
    tally.add(load_recogniser(), ARTICLES)
    assert tally.accuracy == 1
    assert tally.f1()["sentences"] > 0.85
    assert tally.f1()["first pass"] > 0.8
    assert tally.f1()["tokens"] > 0.75


def test_the_network_gives_the_scores_of_version_0_1():
    """One damaged layer hardly shows in F1 on plain reports. Retraining the model changes these numbers."""
    recogniser = load_recogniser()
    corpus = analyse(
        ["A storm hit Kelderby on Monday, cutting roads. Crews came, but nine people are missing."]
    )
    head = recogniser.head("accident", ["WHAT", "DAMAGES", "WHO_AFFECTED"])
    trained = Trained(recogniser, Features.of(corpus, recogniser.lexicon), head)
    scores, _ = trained.read(Stretch.of(corpus, np.arange(2)))
    assert trained.scores.ravel() == pytest.approx([0.9745, 0.5697, 0.161, 0.013, 0.0091, 0.995], abs=2e-4)
    assert scores.ravel() == pytest.approx([0.9945, 0.5698, 0.0529, 0.0004, 0.0008, 0.9973], abs=2e-4)


def test_the_detector_tells_a_story_from_a_report():
    recogniser = load_recogniser()
    story = (
        "I think that we should have gone home when you asked me, because my mother always knew what I "
        "wanted and she never really believed a thing that your brother had to tell us about love."
    )
    report = (
        "A cargo ship carrying timber sank off the northern coast of Valdia during a storm, leaving six crew "
        "members missing and spilling fuel near the country's largest port."
    )
    found = [
        recogniser.detector.detect(Features.of(analyse([text]), recogniser.lexicon))
        for text in (story, report)
    ]
    assert found == [None, "accident"]
    assert (np.diff(recogniser.detector.rarity) >= 0).all()  # terms come commonest first


def test_polyu_finds_the_bearing_sentences_and_many_answers():
    tally = PolyUTally()
    tally.add(load_recognisers(), ARTICLES)
    assert np.mean(tally.bearing) > 0.8
    assert tally.spans.f1()["sentences"] > 0.6
    assert tally.spans.f1()["tokens"] > 0.4


def test_parts_of_speech_are_the_commonest_of_each_word():
    corpus = analyse(["Children slept while the tallest men of Kelderby swam away from London"])
    tagged = tagged_words(corpus)
    tags = " ".join(tagged[each].pos for each in corpus.tokens.word)
    assert tags == "NNS VBD IN DT JJS NNS IN NNP VBD RB IN NNP"


def test_each_word_vector_has_unit_length_and_lies_nearest_to_its_synonym():
    known = load_word_vectors()
    one, other = (
        known.table[known.lexicon.rows(terms(text))]
        for text in ("earthquake doctor prison car buy child", "quake physician jail vehicle purchase kid")
    )
    assert (one @ other.T).argmax(axis=1).tolist() == [0, 1, 2, 3, 4, 5]
    assert np.linalg.norm(one, axis=1) == pytest.approx(1, abs=0.05)


def test_the_background_ranks_words_from_common_to_rare():
    background = load_background()
    rows = background.rows(terms("the said police earthquake glacier zorkle"))
    assert (np.diff(background.term_frequency[rows]) < 0).all()
    assert (np.diff(background.idf(rows)) > 0).all()
    assert 0.05 < background.term_frequency[rows[0]] / background.tokens < 0.08  # "the", as in any English


def test_wordnet_gives_classes_and_synonyms():
    corpus = analyse(["doctor horse bread", "walk eat say", "car automobile buy purchase river"])
    nouns, verbs = (
        [CLASSES[each] for each in classes[corpus.tokens.term]] for classes in word_classes(corpus)
    )
    assert nouns[:3] == ["noun.person", "noun.animal", "noun.food"]
    assert verbs[3:6] == ["verb.motion", "verb.consumption", "verb.communication"]
    car, automobile, buy, purchase, river = concept_terms(corpus)[6:]
    assert (car, buy) == (automobile, purchase)
    assert len({car, buy, river}) == 3
