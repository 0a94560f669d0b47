"""What the fitted models are told about each candidate answer."""

from collections import defaultdict

import numpy as np
from numpy.typing import ArrayLike

from multigist.aspects.network import Stretch
from multigist.aspects.recognise import Recognition
from multigist.briefs.facts.candidates import Candidate
from multigist.grammar.days import report_days
from multigist.grammar.phrases import Phrase
from multigist.grammar.stance import stances
from multigist.grammar.terms import terms
from multigist.grammar.thesaurus import noun_class
from multigist.grammar.tree import SUBJECTS, Tree
from multigist.methods.guided.salience import Salience
from multigist.text.arrays import Floats, Ints, sums
from multigist.text.corpus import Corpus
from multigist.text.prominence import agreement_of_leads, company, prominence
from multigist.text.scorer import Features, sigmoid

_RIVAL, _RIVALS = -1.5, 16  # the least rank, and the number, of the answers that one is held against
_UNLIKE, _ALIKE = 0.3, 0.5
_PIVOTS = ("head", "verb", "subject")
_COMPARED = (
    "mean token",
    "overlap with the mass",
    "sentence score",
    "opens",
    "matters",
    "mean openers",
    "total openers",
    "total share",
    "marked elsewhere",
)


def features(
    corpus: Corpus, recognition: Recognition, rated: Salience, found: list[Candidate], names: list[list[str]]
) -> Features:
    """`names` has each aspect's own flags."""
    aspect, sentence, start, end = np.array([(each.aspect, each.sentence, *each.span) for each in found]).T
    stretch = Stretch.of(corpus, np.unique(sentence))
    closer, chance = recognition.read(stretch)
    owner = stretch.sentence.searchsorted(sentence)
    first, after = corpus.tokens.start[stretch.token].searchsorted([start, end])
    size = (after - first).clip(1)

    def inside(values: Floats, low: Ints = first, high: Ints = after) -> Floats:
        running = np.concatenate([np.zeros_like(values[:1]), values.cumsum(0)])
        total: Floats = (
            running[high] - running[low] if values.ndim == 1 else running[high, aspect] - running[low, aspect]
        )
        return total

    mass, whole_mass = inside(chance), inside(chance, stretch.first[owner], stretch.after[owner])
    edge = np.vstack([chance, np.zeros_like(chance[:1])])
    term, used = corpus.tokens.term[stretch.token], prominence(corpus)
    rarity = corpus.idf[term].clip(1, 8) * corpus.content[stretch.token]
    weight = inside(rarity) + 1
    by_term = np.zeros((len(corpus.idf), chance.shape[1]))
    np.add.at(by_term, term, chance)
    elsewhere = np.log1p((by_term[term] - chance).clip(0)) * rarity[:, None]
    numbers: dict[str, ArrayLike] = {
        "mean token": np.log(mass / size + 0.01),
        "share of the mass": mass / (whole_mass + 0.01),
        "overlap with the mass": 2 * mass / (size + whole_mass),
        "first token": edge[first, aspect],
        "last token": edge[after - 1, aspect],
        "token before": edge[first - 1, aspect] * (first > stretch.first[owner]),
        "token after": edge[after, aspect] * (after < stretch.after[owner]),
        "marked elsewhere": inside(elsewhere) / weight,
        "sentence score": closer[owner, aspect],
        "best sentence score": closer.max(0)[aspect],
        "other aspects": inside(chance.max(1)) / size,
        "size": np.log(size),
        "weight": np.log(weight),
        "opens": np.log(rated.opens[sentence] + 0.01),
        "best opener": np.full(len(found), rated.opens.max()),
        "matters": np.log(rated.matters[sentence] + 0.01),
        "stale": rated.stale[sentence],
        "position": np.log1p(corpus.sentences.position[sentence].clip(max=20)),
        "quoted": inside(corpus.tokens.quoted[stretch.token].astype(float)) / size,
        "few reports": np.full(len(found), 1 / used.reports),
        "agreement of leads": np.full(len(found), agreement_of_leads(corpus)),
    }
    terms_of = corpus.terms
    in_openers, in_what_matters = (
        sums(terms_of.item, chances[terms_of.row], len(corpus.idf)) / (chances.sum() + 1e-9)
        for chances in (rated.opens**2, rated.matters)
    )
    distinct = {(each.sentence, each.phrase): each.tree for each in found}
    described = {key: _described(tree, key[1]) for key, tree in distinct.items()}
    offsets, flags = zip(*(described[each.sentence, each.phrase] for each in found), strict=True)
    pivots = corpus.tokens.term.take(corpus.tokens.end.searchsorted(offsets, "right"), mode="clip")
    for name, values in (
        ("share", used.share),
        ("leads", used.in_leads),
        ("headlines", used.in_headlines),
        ("openers", in_openers),
        ("what matters", in_what_matters),
    ):
        numbers[f"mean {name}"] = inside(values[term] * rarity) / weight
        numbers[f"total {name}"] = np.log1p(inside(values[term] * rarity))
        numbers |= {f"{name} of its {part}": values[pivots[:, n]] for n, part in enumerate(_PIVOTS)}
    document = corpus.sentences.document[sentence]
    for name, values in zip(("words", "names"), company(corpus), strict=True):
        numbers[f"report's {name}"] = values[document]
        numbers[f"best report's {name}"] = np.full(len(found), values.max())
    numbers["later reports"] = (
        1 - (document + 1) / len(corpus.documents) if report_days(corpus)[-1] else 0 * document
    )
    for name in _COMPARED:
        best = np.full(aspect.max() + 1, -np.inf)
        np.maximum.at(best, aspect, numbers[name])
        numbers[f"{name}, beside the best"] = numbers[name] - best[aspect]
    return Features(numbers, [names[each.aspect] + own for each, own in zip(found, flags, strict=True)])


def _described(tree: Tree, phrase: Phrase) -> tuple[tuple[int, int, int], list[str]]:
    """The offsets of a phrase's `_PIVOTS`, and its flags."""
    first, last, head, form = phrase
    term, above, stance = terms(tree), tree.heads[head], stances(tree)[head]
    verb = next((each for each in tree.upwards(above) if tree.is_verb(each)), above)
    main = verb == tree.root or (tree.labels[verb] == "ccomp" and tree.heads[verb] == tree.root)
    subject = tree.child(head, *SUBJECTS) if form == "clause" else head
    before = tree.tags[first - 1] if first else ""
    own_verb = head if tree.is_verb(head) else verb
    doer = tree.subject(own_verb)
    return (tree.starts[head], tree.starts[own_verb], tree.starts[own_verb if doer is None else doer]), [
        f"{form} as {tree.labels[head]}",
        f"entity={tree.entities[subject or 0]}",
        f"class={noun_class(term[subject or 0])}",
        f"tag={tree.tags[head]}",
        f"head={term[head] if tree.tags[head] != 'NNP' or tree.entities[head] == 'DATE' else ''}",
        f"under={term[above] if tree.tags[above] != 'NNP' else ''}",
        f"verb={term[verb]}",
        f"main={main} {tree.labels[verb]}",
        f"before={tree.words[first - 1] if before == 'IN' else before}",
        f"starts={tree.tags[first]}",
        f"then={tree.labels[last + 1] if last + 1 < len(tree) else ''} {tree.tags[(last + 1) % len(tree)]}",
        f"stance={stance.negated} {stance.mood.name} {stance.claimed}",
        f"commas={min(tree.words[first:last].count(','), 2)}",
        f"doubt={int(5 * min(tree.sureness[first : last + 1]))}",
    ]


def with_ranks(found: list[Candidate], described: Features, rank: Floats, rows: list[int]) -> Features:
    """The features of some rows, with their rank and with how far the answers of other sentences agree."""
    chance = sigmoid(rank).tolist()
    rivals: defaultdict[int, list[int]] = defaultdict(list)
    for row in np.argsort(-rank, kind="stable")[: (rank > _RIVAL).sum()].tolist():
        if len(own := rivals[found[row].aspect]) < _RIVALS:
            own.append(row)
    content = {row: found[row].content for row in {*rows}.union(*rivals.values())}
    values = []
    for row in rows:
        agreeing: dict[int, float] = {}
        against, near, own = 0.0, 0.0, rivals[found[row].aspect]
        for other in own:
            alike = 2 * len(content[row] & content[other]) / max(len(content[row]) + len(content[other]), 1)
            if (sentence := found[other].sentence) != found[row].sentence:
                agreeing[sentence] = max(agreeing.get(sentence, 0), alike * chance[other])
            near += chance[other] * (alike >= _ALIKE)
            against = max(against, chance[other] * (alike < _UNLIKE))
        consensus = near / (sum(chance[other] for other in own) + 0.1)
        values.append(
            (sum(agreeing.values()), consensus, against, chance[own[0]] - chance[row] if own else 0)
        )
    columns = dict(
        zip(("agreement", "consensus", "rival", "behind"), np.reshape(values, (-1, 4)).T, strict=True)
    )
    return described.take(rows).plus(rank=rank[rows], **columns)
