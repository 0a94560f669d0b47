"""Every sentence here is fiction."""

import random
import re
import textwrap

import pytest

import multigist as mg
from multigist.grammar.cuts import proposals
from multigist.grammar.parser import tree_of
from multigist.methods import trim
from multigist.methods.trim import shortened
from multigist.text.analyse import analyse

# What lies in ⟦⟧ can be deleted.
CUTS = """
⟦Meanwhile, ⟧the ferry stayed in port all week.
⟦But ⟧the mayor did not come to the meeting.
Ana Ruiz⟦, 41,⟧ was elected mayor of the town.
Ana Ruiz⟦, 41⟧⟦, of Dunmore,⟧ won the seat easily.
The wall runs for 10 miles⟦ (16 kilometers)⟧ along the coast.
The repairs cost 4 million euros⟦ ($4.4 million)⟧ in all.
The ferry left at 9 a.m.⟦ (0800 GMT)⟧ in thick fog.
Senator Ana Ruiz⟦ (D-Ohio)⟧ opened the new bridge.
The company said⟦ in a statement⟧ that the plant will reopen.
The company says⟦ that⟧ the plant will reopen.
The council has⟦ also⟧ bought two new buses.
The mayor said⟦ on Friday⟧ the bridge was a gift.
The new bridge was opened⟦ on Friday⟧ by the mayor.
The Dunmore dam⟦, which opened in 1960,⟧ failed in the night.
Ana Ruiz⟦, a retired teacher,⟧ won the county prize.
Several towns⟦, including Dunmore and Elby,⟧ lost power overnight.
The Dunmore dam failed overnight⟦, flooding two farms⟧⟦, which grow barley⟧.
The Dunmore dam failed overnight⟦, flooding two farms⟧, officials said.
The night ferry sank off the coast⟦ after a storm swept the bay⟧.
The council bought the old mill⟦ and will open a library⟧.
The council bought the old mill⟦, and the county has paid for a roof⟧.
"We are ready to sail," the harbour master said⟦ in a statement⟧.
""".strip().splitlines()

UNTOUCHED = {
    "negation": """
        The Dunmore dam failed overnight, leaving no way out of the valley.
        The council approved the plan, which didn't have a budget.
        The dam did not fail overnight, flooding two farms.""",
    "hedge": """
        The storm reached the coast, flooding at least ten farms.
        The council bought the painting, which is supposedly a Vermeer.
        Ana Ruiz, a former judge, won the county prize.
        The bank raised its offer, which may still be changed.""",
    "needed": """
        The decision to close the harbour came after a court struck down the old rule.
        The finish was the best by a Norland skier following three days of races.
        Rask left a note for Ana Ruiz, 31, that named the buyer.""",
    "condition": """
        The council approved the plan, assuming the county pays half.
        The council approved the plan, which takes effect if voters agree.
        The bank agreed to the merger, pending a vote by members.
        But for the old levee, the town would have flooded.
        However hard it rains, the levee will hold.
        Raise the fare again and the ferry will lose its riders.""",
    "source": """
        The mayor took money from builders, prosecutors said.
        The mayor took money from builders, according to a rival.
        The dam was badly built, the county's records show.
        "The mayor took money," said Ana Ruiz, a rival for the seat.
        Ana Ruiz, a rival for the seat, called the mayor a crook.
        The mayor took money, Ana Ruiz, director of a rival firm, said.
        The vote was rigged, a view held by the losing party.""",
    "taking back": """
        The paper ran a story on the mayor, which turned out to be invented.
        The court fined the mayor heavily, a decision overturned on appeal.
        Police shot Leo Marsh, who was aiming a rifle.
        The jury convicted Leo Marsh, who has a twin brother.""",
    "restriction": """
        Passengers who had no ticket were taken off the ferry.
        Drivers, who park on the quay, are fined by the council.
        The storm on Friday sank a fishing boat.
        A man rescued on Friday in Elby has gone home.
        The council helped families who lost homes and were left in tents.""",
    "scope of a figure": """
        Officials said on Friday that 12 homes were flooded.
        The ferry will sail on Friday for the island.
        The school was closed on Friday for a funeral.
        A ticket has risen to $50, including tax and fees.
        The count of flooded homes reached 30, two days after the storm.""",
    "antecedent": """
        The mayor thanked Ana Ruiz, who hired Leo Marsh. He runs the ferry.
        The storm reached the coast, sinking a barge. It carried salt.
        The council bought the mill, which has a museum. It opens daily.
        Ana Ruiz, who owns a bakery, sold the bakery.""",
    "grammar": """
        When the dam failed, the water took two barns.
        The mayor thanked Ana Ruiz, the harbour master and the crew.
        Ana Ruiz, a baker, and Leo Marsh, were given medals.
        The ferry sailed between Elby, where the line ends, and Dunmore.
        Officials said that after the storm reached Elby, a bridge gives way daily.
        The crew was praised for finding the boat, bringing it home.
        The plan was a gamble - and the pier, which is old - holds firm.
        The council is “weighing the plan,” and will vote on it soon.
        The museum has an old ferry, and maps donated by the county.
        Leo Marsh, 15, was served beer at the inn.""",
    "quotation": """
        "The Dunmore dam, which opened in 1960, failed in the night," she said.
        She said: 'the Dunmore dam, which opened in 1960, failed in the night'.
        She said, `` The Dunmore dam , which opened in 1960 , failed in the night . ''
        She said: “It was dark. Meanwhile, the dam failed overnight, flooding two farms. We ran.”
        She said: “It was dark. Meanwhile, the dam failed overnight, flooding two farms.
        The report (on the dam, which opened in 1960) has been printed.""",
    "toll": "The Dunmore dam failed overnight, leaving three farmers dead.",
}


def forms(text, language="en"):
    corpus = analyse([text], language, clean=False)
    return [form.text for each in range(len(corpus.sentences)) for form in shortened(corpus, each)]


def whole(marked):
    return re.sub("[⟦⟧]", "", marked)


def shortest(marked):
    text = re.sub("⟦.*?⟧", "", marked)
    return text[0].upper() + text[1:]


@pytest.mark.parametrize("marked", CUTS)
def test_spare_words_are_proposed_and_cut_cleanly(marked):
    corpus = analyse([whole(marked)], clean=False)
    tree = tree_of(corpus, 0)
    spare = corpus.text.replace(whole(marked), re.sub("⟦(.*?)⟧", lambda each: "_" * len(each[1]), marked))
    chosen = [
        cut for cut in proposals(tree) if not spare[tree.starts[cut.first] : tree.ends[cut.last]].strip("_")
    ]
    assert [each.text for each in trim.forms(corpus, 0, [chosen])] == [shortest(marked)]


def test_the_model_is_sure_of_plain_cuts():
    assert sum(shortest(marked) in forms(whole(marked)) for marked in CUTS) >= len(CUTS) / 2


@pytest.mark.parametrize("marked", CUTS)
def test_wrapped_lines_are_cut_alike(marked):
    assert forms(whole(marked).replace(" the ", "  the\u00a0")) == forms(whole(marked))
    assert forms(textwrap.fill(whole(marked), 45)) == forms(whole(marked))


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize(
    "text",
    [
        pytest.param(line.strip(), id=f"{why} {number}")
        for why, lines in UNTOUCHED.items()
        for number, line in enumerate(lines.strip().splitlines())
    ],
)
def test_a_cut_that_would_do_harm_is_not_made(text, case):
    assert forms(case(text)) == []


def test_text_in_one_case_or_tokenised_keeps_its_look():
    assert forms("but the council has also bought two buses .") == ["the council has bought two buses ."]
    assert forms("BUT THE COUNCIL HAS ALSO BOUGHT TWO BUSES.") == ["THE COUNCIL HAS BOUGHT TWO BUSES."]


def test_a_name_that_starts_small_stays_so():
    assert forms("Also, eBay opened a depot in Elby.") == ["eBay opened a depot in Elby."]


def test_other_languages_have_no_shorter_forms():
    assert forms("Ana Ruiz, 41, was elected mayor of the town.", "de") == []


def test_every_form_is_its_stretches_and_keeps_each_guarded_word():
    chance = random.Random(5)
    guarded = ["not", "never", "allegedly", "may", "if", "unless", "former", "least", "accused", "denied"]
    noise = [*guarded, ",", ", ,", "(", ")", "İ", "ß", "—", "\n", "and", "who", "41", "'s", "😀"]
    texts = []
    for _ in range(1500):
        words = whole(chance.choice(CUTS)).split()
        for _ in range(chance.randrange(3)):
            words.insert(chance.randrange(len(words)), chance.choice(noise))
        if chance.random() < 0.3:
            start = chance.randrange(len(words))
            end = chance.randrange(start, len(words))
            words[start], words[end] = (
                "“" + words[start],
                (words[end] if end > start else "“" + words[end]) + "”",
            )
        texts.append(chance.choice([str, str, str.lower, str.upper])(" ".join(words)))
    corpus, seen = analyse(texts, clean=False), 0
    for sentence in range(len(corpus.sentences)):
        source = corpus.sentence_text(sentence)
        found = shortened(corpus, sentence)
        lengths = [len(source), *(len(form.text) for form in found)]
        assert len(found) <= 4 and lengths == sorted(set(lengths), reverse=True)
        for form in found:
            seen += 1
            edges = [edge for stretch in form.kept for edge in stretch]
            assert edges == sorted(set(edges))
            assert corpus.sentences.start[sentence] <= edges[0] < edges[-1] <= corpus.sentences.end[sentence]
            joined = " ".join("".join(corpus.text[start:end] for start, end in form.kept).split())
            assert form.text in (joined, joined[0].upper() + joined[1:])
            assert form.text[-1] == source[-1]
            assert re.findall("“.*?”", form.text) == re.findall("“.*?”", source)
            before, after = (re.findall(r"\w+", each.lower()) for each in (source, form.text))
            assert [each for each in after if each in guarded] == [each for each in before if each in guarded]
    assert seen > 300


def test_an_attribution_goes_only_if_it_is_no_partys_and_another_report_agrees():
    def trimmed(*texts):
        return [form.text for form in shortened(analyse(texts), 0)]

    said, agreed = (
        "The storm closed the harbour bridge, {} said.",
        "The harbour bridge was closed by the storm.",
    )
    assert trimmed(said.format("police"), agreed) == ["The storm closed the harbour bridge."]
    assert trimmed(said.format("police")) == trimmed(said.format("rebels"), agreed) == []


def test_a_trimmed_brief_cites_the_stretches_that_it_kept():
    report = mg.Document("The Dunmore dam, which opened in 1960, failed in the night.", id="a")
    (sentence,) = mg.summarize([report], words=8, trim=True).sentences
    assert sentence.text == "The Dunmore dam failed in the night."
    assert [report.text[each.start : each.end] for each in sentence.kept] == [
        "The Dunmore dam",
        " failed in the night.",
    ]
