"""Every sentence here is fiction."""

import pytest

from multigist.claims.tolls import Role, read_tolls
from multigist.text.analyse import analyse


def tolls(text, language="en"):
    found = read_tolls(analyse([text], language))
    return [(each.value, each.kind) for each in found if each.role not in (Role.PART, Role.FORMER)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Twenty-five people were killed and 1,200 injured.", [(25, "dead"), (1200, "injured")]),
        ("Two gunmen killed at least nine people and wounded 30 others.", [(9, "dead"), (30, "injured")]),
        ("The blast killed six and injured 20.", [(6, "dead"), (20, "injured")]),
        ("Two bombs killed dozens.", []),
        (
            "The storm left 3 dead, 14 hurt and a dozen missing.",
            [(3, "dead"), (14, "injured"), (12, "missing")],
        ),
        ("The death toll from Monday's train crash rose from nine to 14.", [(14, "dead")]),
        ("The death toll now stands at 31.", [(31, "dead")]),
        ("Officials put the number of dead at six.", [(6, "dead")]),
        ("The number of people injured rose to 47.", [(47, "injured")]),
        ("The number of dead and injured is not known, 3 officials said.", []),
        ("The floods have claimed 12 lives.", [(12, "dead")]),
        ("The floods claimed the lives of 12 villagers.", [(12, "dead")]),
        ("Nine people, including two children, were killed.", [(9, "dead")]),
        ("Nine people including two children were killed.", [(9, "dead")]),
        ("All 12 people on board were killed.", [(12, "dead")]),
        ("Fourteen people are now known to have died.", [(14, "dead")]),
        ("Police shot dead three men.", [(3, "dead")]),
        ("Divers found the bodies of four missing passengers.", [(4, "missing")]),
        ("Some 1.2 million residents were evacuated.", [(1_200_000, "evacuated")]),
        ("No one was hurt.", [(0, "injured")]),
        ("There were no reports of injuries.", [(0, "injured")]),
        ("AT LEAST NINE PEOPLE WERE KILLED.", [(9, "dead")]),
        ("at least nine people were killed", [(9, "dead")]),
        ("John Lee, 25, was killed at 9:02 a.m. and a 61-year-old died two days later.", []),
        ("A man aged 25 died.", []),
        ("A mother of two died.", []),
        ("They have no regard for our lives.", []),
        ("He was killed three miles from home in 2004.", []),
        ("She recalled the 2004 deaths and the Dec. 6 killing of a boy.", []),
        ("Disease killed 40% of the herd and 300 sheep died.", []),
        ("The bridge toll rose to $5.", []),
        ("The bridge toll rose to 5 euros.", []),
        ("Flight 370 is missing.", []),
        ("A Boeing 737 is missing.", []),
        ("The crash on Highway 9 killed Ann Lee.", []),
    ],
)
def test_only_counts_of_victims_are_tolls(text, expected):
    assert tolls(text) == expected


def test_other_languages_have_no_tolls():
    assert tolls("Am Montag wurden 12 die Opfer, sagte die Polizei.", "de") == []
