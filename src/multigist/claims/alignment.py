"""A claim's words, each beside its equal in the evidence, and the differences that remain."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from multigist.claims.graph import Graph, graph_of
from multigist.grammar.stance import CLAIMING, SAYING, stances
from multigist.grammar.terms import term_set
from multigist.grammar.thesaurus import Relation, related
from multigist.grammar.tree import Tree

_SAME = int(Relation.SYNONYM | Relation.SHARES_A_SENSE | Relation.DERIVED | Relation.BROADER)
_OPPOSED = int(Relation.OPPOSITE | Relation.ANTONYM | Relation.NEAR_ANTONYM)
_SURELY_SAME, _SURELY_OPPOSED = int(Relation.SYNONYM), int(Relation.OPPOSITE | Relation.ANTONYM)
LIGHT_VERBS = term_set("be have do get go come make take give put send receive see")
_EXACT = ("number", "unit", "day", "name")
_CONTRARY_ROLES = [{"agent", "patient"}, {"from", "to"}, {"for", "against"}]


How = Literal[
    "missing",
    "loose",  # a near synonym stands in its place
    "replaced",  # an unknown word does
    "opposite",
    "swapped",  # it has changed roles with another word
    "displaced",  # another word has its role
    "moved",
    "negation",
    "mood",
    "claimed",
    "added",  # the evidence qualifies it with a further word: "nearly", "is considering"
]


class Difference(NamedTuple):
    kind: How
    ours: int  # a token of the claim
    theirs: int | None  # what the evidence has instead


class Alignment:
    """`tokens` are those of the claim that are to be borne out."""

    def __init__(self, claim: Tree, tokens: Collection[int], evidence: Tree) -> None:
        self.claim, self.tokens, self.evidence = claim, tokens, evidence
        self.ours, self.theirs = graph_of(claim), graph_of(evidence)
        self.nodes = [each for each in self.ours.keys if each in tokens]
        self.partner = _partners(self.nodes, self.ours, self.theirs)
        self.unused = self.theirs.keys.keys() - self.partner.values()
        self.differences = [self._unpartnered(each) for each in self.nodes if each not in self.partner]
        # A substitute must have the same roles and stance too: "failed to meet" is not "reached".
        self._counterpart = self.partner | {
            node: other
            for how, node, other in self.differences
            if other is not None
            and how != "opposite"
            and self.ours.kinds[node] == self.theirs.kinds[other] == "verb"
            and "be" not in (self.ours.keys[node], self.theirs.keys[other])
        }
        self.differences += [*self._in_structure(), *self._in_stance(), *self._additions()]

    def relation(self, ours: int, theirs: int) -> int:
        return related(self.ours.keys[ours]).get(self.theirs.keys[theirs], 0)

    def _unpartnered(self, node: int) -> Difference:
        """Its substitute is an unused word that is joined to the same words as it is."""
        around = {self.partner[each]: each for each in self.ours.neighbours[node] if each in self.partner}
        kind, known = self.ours.kinds[node], related(self.ours.keys[node])
        best, substitute = 0.0, None
        nearby = {each for partner in around for each in self.theirs.neighbours[partner]}
        nearby.update(self.partner[node + step] - step for step in (-1, 1) if node + step in self.partner)
        nearby.update(
            n for n in self.unused if self.theirs.keys[n] in known or kind == self.theirs.kinds[n] == "day"
        )
        for other in sorted(nearby & self.unused):
            fit = sum(
                self._same_slot(node, around[each], other, each)
                for each in self.theirs.neighbours[other]
                if each in around
            )
            fit += sum(self.partner.get(node + step) == other + step for step in (-1, 1)) / 2
            alike = self.theirs.kinds[other] == kind
            fit *= alike or ({kind, self.theirs.kinds[other]} <= {"verb", "noun", "quality"} and fit > 1)
            fit += 10 * bool(
                known.get(self.theirs.keys[other], 0) & _OPPOSED
                and (fit or known[self.theirs.keys[other]] & _SURELY_OPPOSED)
            )
            fit += alike and kind in _EXACT and bool(fit or kind == "day")
            if fit > max(best, 0.5):
                best, substitute = fit, other
        if substitute is None:
            return Difference("missing", node, None)
        if self.relation(node, substitute) & _OPPOSED:
            return Difference("opposite", node, substitute)
        near = kind not in _EXACT and _are_near(self.ours.keys[node], self.theirs.keys[substitute])
        return Difference("loose" if near else "replaced", node, substitute)

    def _same_slot(self, node: int, beside: int, other: int, partner: int) -> float:
        ours, theirs = self.ours.roles, self.theirs.roles
        if (beside, node) in ours:
            role, their_role = ours[beside, node], theirs.get((partner, other))
        else:
            role, their_role = ours[node, beside], theirs.get((other, partner))
        return 0 if their_role is None else 1 if role == their_role else 0.5

    def _in_structure(self) -> Iterator[Difference]:
        """Words that both have, but join otherwise: who did what to whom, or which figure counts what."""
        for (
            node,
            other,
        ) in self._counterpart.items():  # the parser is least sure of what a preposition belongs to
            prepositions = {self.ours.prepositions.get(node), self.theirs.prepositions.get(other)}
            if prepositions in _CONTRARY_ROLES and node not in self.ours.framing:
                yield Difference("swapped", node, other)
        for (governor, dependent), role in self.ours.roles.items():
            if governor in self._counterpart and dependent in self._counterpart:
                above, below = self._counterpart[governor], self._counterpart[dependent]
                if self.theirs.roles.get((above, below)) != role and (below, above) not in self.theirs.roles:
                    yield from self._other_role(governor, dependent, role)

    def _other_role(self, governor: int, dependent: int, role: str) -> Iterator[Difference]:
        above, below = self._counterpart[governor], self._counterpart[dependent]
        their_role, kind = self.theirs.roles.get((above, below)), self.ours.kinds[dependent]
        contrary, rival = {role, their_role} in _CONTRARY_ROLES, self._rival(governor, dependent, role)
        if rival is not None:
            alike = self.theirs.kinds[rival] == kind
            back = next((each for each, other in self._counterpart.items() if other == rival), None)
            if (
                back is not None
                and (alike or contrary)
                and (their_role is not None or self._has_role_of(back, below))
            ):
                yield Difference("swapped", dependent, rival)
                return
            if role in ("agent", "patient", "subject") or (alike and kind in _EXACT):
                yield Difference("displaced" if alike or back is None else "moved", dependent, rival)
                return
        verb = self.ours.keys[governor]
        if contrary and verb == self.theirs.keys[above] and verb not in SAYING and verb not in CLAIMING:
            yield Difference("swapped", dependent, below)
        elif their_role is None:
            yield Difference("moved", dependent, below)

    def _rival(self, governor: int, dependent: int, role: str) -> int | None:
        """The word that has this role in the evidence, if the claim does not give it that role too."""
        ours, theirs, above = self.ours, self.theirs, self._counterpart[governor]
        agreed = {
            self._counterpart.get(each)
            for each in ours.neighbours[governor]
            if ours.roles.get((governor, each)) == role
        }
        for each in theirs.neighbours[above]:
            fills = theirs.roles.get((above, each)) == role and (
                role or theirs.kinds[each] == ours.kinds[dependent] == "number"
            )
            if fills and each not in agreed and each not in theirs.neighbours[self._counterpart[dependent]]:
                return None if self._may_be_one(dependent, each) else each
        return None

    def _has_role_of(self, ours: int, theirs: int) -> bool:
        return any(
            self.ours.roles.get((each, ours))
            == self.theirs.roles.get((self._counterpart.get(each, -1), theirs), "?")
            for each in self.ours.neighbours[ours]
        )

    def _may_be_one(self, ours: int, theirs: int) -> bool:
        """As in "Acme said it will" and "Acme will, the company said"."""
        kinds = {self.ours.kinds[ours], self.theirs.kinds[theirs]}
        return "pronoun" in kinds or (
            kinds != {"name"} and (ours in self.ours.framing or theirs in self.theirs.framing)
        )

    def _in_stance(self) -> Iterator[Difference]:
        ours, theirs = stances(self.claim), stances(self.evidence)
        for node, other in self._counterpart.items():
            one, two = ours[node], theirs[other]
            predicate = "verb" in (self.ours.kinds[node], self.theirs.kinds[other]) or self.claim.labels[
                node
            ] in ("acomp", "attr", "oprd")
            own_negation = _negates_itself(self.claim, node) or _negates_itself(self.evidence, other)
            if one.negated != two.negated and (predicate or own_negation):
                yield Difference("negation", node, other)
            elif (
                one.mood != two.mood
                and predicate
                and not (_is_bare(self.claim, node) and _is_bare(self.evidence, other))
            ):
                yield Difference("mood", node, other)
            elif one.claimed != two.claimed and predicate:
                yield Difference("claimed", node, other)

    def _additions(self) -> Iterator[Difference]:
        """Unused words of the evidence that govern a predicate of the claim, or are its adverbs."""
        spare = self.unused - self.theirs.framing - {each.theirs for each in self.differences}
        for node, other in self._counterpart.items():
            if self.ours.kinds[node] in ("verb", "quality") and node not in self.ours.framing:
                for each in self.theirs.neighbours[other]:
                    governs = (each, other) in self.theirs.roles and self.evidence.labels[other] != "conj"
                    if each in spare and (governs or self.evidence.labels[each] == "advmod"):
                        yield Difference("added", node, each)


def _are_near(one: str, other: str) -> bool:
    """Whether one is a verb that says next to nothing, or the two have synonyms in common."""
    if one.partition("_")[0] in LIGHT_VERBS or other in ("be", "have"):
        return True
    ours, theirs = related(one), related(other)
    common = [
        ours[each] & theirs[each]
        for each in ours.keys() & theirs.keys()
        if ours[each] & _SAME and theirs[each] & _SAME
    ]
    opposed = any(
        ours[each] & _SURELY_OPPOSED and theirs[each] & _SURELY_SAME for each in ours.keys() & theirs.keys()
    )
    return not opposed and (
        bool(ours.get(other, 0) & _SAME) or sum(2 if each & _SURELY_SAME else 1 for each in common) >= 2
    )


def _negates_itself(tree: Tree, token: int) -> bool:
    """As "survivors" does in "no survivors", but not in "did not find survivors"."""
    head = tree.heads[token]
    own = (
        cue
        for cue in stances(tree)[token].cues
        if tree.heads[cue] == token or (cue == head and not tree.is_verb(cue))
    )
    return stances(tree)[token].negated and next(own, None) is not None


def _is_bare(tree: Tree, token: int) -> bool:
    """As in "to mark" and "marking", which say the same whatever their mood."""
    return tree.tags[token].startswith("NN") or (
        tree.labels[token] in ("advcl", "acl", "pcomp", "relcl", "ccomp") and not tree.is_finite(token)
    )


def _partners(nodes: list[int], ours: Graph, theirs: Graph) -> dict[int, int]:
    """Equal words first, then synonyms. Of several, the one with most neighbours in common."""
    places = defaultdict(list)
    for token, key in theirs.keys.items():
        places[key].append(token)
    partner: dict[int, int] = {}

    def shared(node: int, other: int) -> float:
        around = {theirs.keys[each] for each in theirs.neighbours[other]}
        beside = sum(ours.keys.get(node + step, 0) == theirs.keys.get(other + step, 1) for step in (-1, 1))
        return (
            sum(ours.keys[each] in around for each in ours.neighbours[node])
            + beside / 2
            - (other in used) / 4
        )

    used: set[int] = set()
    for node in nodes:
        if options := places.get(ours.keys[node]):
            partner[node] = (
                options[0] if len(options) == 1 else max(options, key=lambda other: shared(node, other))
            )
            used.add(partner[node])
    for node in nodes:
        if node not in partner and ours.kinds[node] not in ("number", "day", "unit"):
            known = related(ours.keys[node])
            trusted = _SURELY_SAME if ours.kinds[node] == "name" else _SAME
            options = [
                other
                for key in known.keys() & places.keys()
                if known[key] & trusted and not known[key] & _SURELY_OPPOSED
                for other in places[key]
                if other not in used and (known[key] & _SURELY_SAME or shared(node, other))
            ]
            if options:
                partner[node] = max(sorted(options), key=lambda other: shared(node, other))
                used.add(partner[node])
    return partner
