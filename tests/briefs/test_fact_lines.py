import datetime as dt

import multigist as mg
from multigist.aspects.templates import shipped_template
from multigist.records.brief import Brief
from multigist.records.citation import Citation, Fact
from multigist.render import escape
from multigist.render.brief import fact_lines


def fact(text, sources="1", **fields):
    return Fact(text, tuple(Citation(each, 0, 1) for each in sources), **fields)


def lines(facts, category="attack", not_found=(), escaping=escape.plain):
    labels = {aspect.name: aspect.label for aspect in shipped_template("attack").aspects}
    brief = Brief("", (), facts, {}, category, not_found, (), "", labels)
    return fact_lines(brief, lambda cited: "".join(f"[{each.document}]" for each in cited), escaping)


def test_a_line_gives_the_answers_with_their_standing_and_sources():
    facts = {
        "WHEN": (fact("Monday", "12", date=dt.date(2024, 3, 4)),),
        "WHO_AFFECTED": (
            fact("six died", "12", attribution="police", counts="dead", new=True),
            fact("four died", "3", status="earlier", counts="dead", differs=True),
            fact("20 were hurt", counts="injured"),
            fact("two are missing", counts="missing"),
        ),
        "PERPETRATORS": (
            fact("The Front claimed it", status="claimed", attribution="The Front"),
            fact("a militia", status="claimed", attribution="the army"),
        ),
        "WHY": (fact("The motive is unclear", status="unknown"),),
    }
    assert lines(facts, not_found=("DAMAGES", "COUNTERMEASURES")) == [
        "When: Monday (4 March 2024) [1][2]",
        "Affected: six died (new, per police) [1][2] (earlier: four died [3]); "
        "20 were hurt [1]; two are missing [1]",
        "By whom: The Front claimed it (claimed) [1]; a militia (claimed by the army) [1]",
        "Motive: The motive is unclear (unknown) [1]",
        "No sure answer: Damage, Response",
    ]


def test_a_second_answer_is_shown_only_when_it_is_sure_and_adds_something():
    best = fact("a roof fell", "123")
    assert lines({"DAMAGES": (best, fact("a wall", confidence=0.5), fact("the roof fell"))}) == [
        "Damage: a roof fell [1][2][3]"
    ]
    assert lines({"DAMAGES": (best, fact("a wall"))}) == ["Damage: a roof fell [1][2][3]; a wall [1]"]


def test_a_fact_that_repeats_a_sentence_is_not_printed():
    brief = mg.summarize(
        "A bomb exploded at a market in Kelderby on Monday, killing six people.", aspects="attack"
    )
    printed = fact_lines(brief, lambda cited: "", escape.plain)
    assert "WHO_AFFECTED" in brief.facts and not any("six" in each for each in printed)
    assert any(each.startswith("When: Monday") for each in printed)


def test_a_users_words_stay_text():
    facts = {"my_*aspect*": (fact("[x](y) <b>", attribution="_a_"),)}
    assert lines(facts, "mine", escaping=escape.markdown) == [
        r"my\_\*aspect\*: \[x\](y) \<b\> (per \_a\_) [1]"
    ]
