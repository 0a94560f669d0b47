"""From each report's answers to the few that most reports agree on."""

from collections import defaultdict

from multigist.brief.facts.answer import Answer, Group
from multigist.brief.facts.reports import Reports

MOST = 4  # answers to an aspect, not counting rival figures
_SAME_SHARE = 0.6  # of the lighter answer's senses, by weight
_FLOOR = 0.15  # of the best answer's support


def merge(reports: Reports, answers: list[Answer], weight: list[float]) -> list[Group]:
    heft = [sum(map(weight.__getitem__, each.senses)) or 1.0 for each in answers]
    said: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for each in sorted(answers, key=lambda each: each.weight):
        for sense in each.senses:
            said[sense][reports.voice[each.sentence]] = each.weight
    support = {sense: weight[sense] * sum(voices.values()) for sense, voices in said.items()}
    scores = [
        each.weight * sum(map(support.__getitem__, each.senses)) / (size + 2)
        for each, size in zip(answers, heft)
    ]
    left = sorted(range(len(answers)), key=lambda index: -scores[index])
    groups: list[Group] = []
    while left and len(groups) < MOST:
        best, *rest = left
        head, left = answers[best], []
        group = Group([head])
        for index in rest:
            other = answers[index]
            shared = sum(map(weight.__getitem__, head.senses & other.senses))
            if shared >= _SAME_SHARE * min(heft[best], heft[index]) and head.negated == other.negated:
                group.answers.append(other)
            else:
                left.append(index)
        groups.append(group)
    return groups
