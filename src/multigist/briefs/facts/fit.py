"""Whether an answer looks like one to its aspect: an authority is a court or the police, not any name."""

import re

from multigist.briefs.facts.answer import Answer
from multigist.briefs.facts.reports import Reports

_HARMS = """kill die dead death fatal injur hurt wound missing trap hospital treat evacuat displac homeless
    victim casualt surviv shot stab burn drown murder bod[yi] hostage kidnap abduct strand fled flee affect
    lives critical suffer unharm safe assault rape rob beat fell fall"""
# For an aspect, the share of its weight that an answer keeps without any of these beginnings of words.
# The shares are low where the words are a closed set, and were set by reading facts of news clusters.
_MARKS = {
    "WHO_INV": (0.1, """police court judge jur prosecut attorney magistrat investigat fbi sheriff detectiv
        department commission authorit office agency bureau tribunal justice patrol government regulat
        council ministry board committee panel inspector coroner plaintiff crown sec\\b"""),
    "PLEAD": (0.1, """plea\\b plead\\w*\\s pled admit den[yi] confess innocen guilty self.defen apolog insan
        maintain insist reject wrongdoing politically acknowledg contest"""),
    "SENTENCE": (0.1, """sentenc prison jail year life death guilty convict acquit bail bond fine[ds]?\\b
        probation custody remand extradit penalt ordered cleared dismiss damages suspend ban"""),
    "CHARGES": (0.5, "charg count indict accus convict guilty suspicion murder manslaughter fraud assault"),
    "WHO_AFFECTED/attack": (0.15, _HARMS),
    "WHO_AFFECTED/accident": (0.15, _HARMS),
    "DAMAGES": (0.3, """damag destr collaps burn gutted shatter smash flatten wreck raze level topple crack
        flood power loss lost cost million billion clos cancel disrupt suspend delay cut blew blown torn
        tore ripped loot torch swept washed knock spill crater ruin (?:on|caught).fire blocked"""),
    "COUNTERMEASURES": (0.3, """rescu search investigati inquir probe arrest detain custody evacuat deploy
        sent send dispatch warn alert aid relief help shelter emergency firefight crew seal cordon
        clos(?!e.to) secur curfew reward hunt order declar tear.gas respon troops charged retaliat inspect
        recall ban vaccin treat protect conserv reserve patrol quota"""),
    "WHY/accident": (0.4, """caus due blame fault fail error speed fast rain wind storm weather fog ice leak
        spark trigger arson negligen lightning overload drunk lost.control short.circuit believ suspect
        plate"""),
    "WHY/attack": (0.3, """motiv reveng retaliat repris respons protest anger angry disput argu feud grudge
        hat[er] because punish oppos demand jealous racis target fired.from"""),
}  # fmt: skip
_FIT = {
    name: (share, re.compile(rf"\b(?:{'|'.join(marks.split())})")) for name, (share, marks) in _MARKS.items()
}

_BEFORE = 30  # characters of the sentence that are read with an answer
_LOCATIVE = re.compile(
    r"\b(?:in|near|at|of+|on|outside|across|into|hits?|struck|strikes|rocked|shook)\s+(?:\S+\s+)?$"
)
_AT_A_START = re.compile(
    r"(?:^|[^\w\s]|\b(?:when|after|as|that|said|says?|in|following))\s*(?:an?\s|the\s)?$"
)
_STAMPED = re.compile(
    r"\b(?:published|posted|updated)\b|(?<!\bon\s)(?<!\bin\s)\b[a-z]{3,9}\.?\s\d\d?,?\s20\d\d|\d:\s\d\d"
)
_STAMP_SIGNS = ("published", "posted", "updated", "20", ":")  # far quicker to look for
_AFTER_AN_AGE = re.compile(r"\d\d,\s+(?:with|of|on|for)\s")  # the rest of "charged Ann Lee, 41, with"
_FULL_NAME = re.compile(r"[A-Z]\w+\s[A-Z]\w+(?:,\s\d+)?$")
_HARMED = re.compile(r"killed|slain|shot by|fatally|victim")
_VICTIM_BEFORE = re.compile(
    r"(?:(?:death|murder|killing|shooting|slaying)s?\s+of|kill(?:ed|ing)|murder(?:ed|ing)|shot|struck)\s+(?:\S+\s+){0,4}$"
)
_VICTIM_AFTER = re.compile(
    r"(?:,[^,]*,)?\s+(?:(?:who\s+)?(?:was|were)\s+(?:\w+\s+)?(?:killed|murdered|shot|struck|slain)|died)"
)
_ACCUSED_AFTER = re.compile(
    r"(?:,[^,]*,)?(?:[^,]*,)?\s+(?:(?:who|was|were|is|has|have|had|been)\s+)*"
    r"(?:charged|arrested|accused|convicted|sentenced|indicted|pleaded|found\s+guilty|faces|appeared|admitted)"
)


def weigh(reports: Reports, template: str, aspect: str, kind: str, answers: list[Answer]) -> None:
    """Lowers the weight of the answers that do not fit."""
    share, marks = _FIT.get(aspect) or _FIT.get(f"{aspect}/{template}") or (1.0, None)
    culprit = aspect == "PERPETRATORS" or (aspect, template) == ("WHO", "trial")
    if kind == "clause":
        answers[:] = [each for each in answers if not _AFTER_AN_AGE.match(reports.text, each.start)]
    if not (marks or culprit or kind == "place" or aspect == "WHAT"):
        return
    text = reports.text
    for answer in answers:
        before = text[max(reports.start[answer.sentence], answer.start - _BEFORE) : answer.start].lower()
        words = text[answer.start : answer.end].lower()
        if marks:
            if not marks.search(words if kind == "name" else before[-15:] + words):
                opening = aspect == "COUNTERMEASURES" and not reports.position[answer.sentence]
                answer.weight *= share / 2 if opening else share  # an opening tells of the event itself
            if aspect == "SENTENCE" and "be sentenced" in words:
                answer.weight /= 2  # the verdict is the outcome so far
        elif kind == "place":
            named = (
                words != text[answer.start : answer.end]
                or not reports.cased[reports.document[answer.sentence]]
            )
            answer.weight *= (1.0 if _LOCATIVE.search(before) else 0.4) * (1.0 if named else 0.4)
        elif aspect == "WHAT":
            answer.weight *= (1.0 if _AT_A_START.search(before) else 0.5) * (0.4 if "toll" in words else 1.0)
        else:
            named = aspect != "WHO" or bool(_FULL_NAME.search(text, answer.start, answer.end))
            answer.weight *= _as_culprit(text, answer, before, words, reports.end[answer.sentence]) * (
                1.0 if named else 0.6
            )


def _as_culprit(text: str, answer: Answer, before: str, words: str, end: int) -> float:
    end = min(end, answer.end + 100)
    if "charged" in words or "arrested" in words:
        return 0.5  # a headline, not a name
    if _ACCUSED_AFTER.match(text, answer.end, end):
        return 1.5
    victim = (
        _HARMED.search(words) or _VICTIM_BEFORE.search(before) or _VICTIM_AFTER.match(text, answer.end, end)
    )
    return 0.1 if victim and not before.endswith("by ") else 1.0


def is_stamped(reports: Reports, sentence: int) -> bool:
    """Whether a page's headline and time of publication have run into this sentence."""
    start = reports.start[sentence]
    text = reports.text[start : min(reports.end[sentence], start + 200)].lower()
    return any(sign in text for sign in _STAMP_SIGNS) and bool(_STAMPED.search(text))
