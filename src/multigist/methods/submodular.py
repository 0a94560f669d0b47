"""Coverage and diversity (Lin and Bilmes 2011), with w the TF*IDF cosines between the N sentences.

Terms are words and bigrams, and their IDF is over the sentences of the input.
F(S) = sum_i min(sum_{j in S} w_ij, saturation / N * sum_j w_ij)
       + diversity * sum_clusters sqrt(sum_{j in S and the cluster} mean_i w_ij)
Add the sentence with the best gain in F / words ** scaling. The paper's last step, a comparison with the
best single sentence, is left out: it would leave the budget unused.
"""

from dataclasses import dataclass

import numpy as np

from multigist.methods.counts import off_stop_list
from multigist.methods.graph import Graph, k_means
from multigist.methods.rules import Positive, Rules, Share, Weight
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.text.arrays import Bags, Floats
from multigist.text.bigrams import bigrams
from multigist.text.corpus import Corpus


@dataclass(frozen=True)
class Submodular(Rules):
    saturation: Positive = 10.0  # a; it and r were chosen on held-out openings
    diversity: Weight = 6.0  # lambda
    clusters: Share = 0.2  # K / N
    scaling: Share = 0.2  # r

    def __call__(self, task: Task) -> Selection:
        graph = Graph.of(task, _words_and_bigrams(task.corpus))
        w = graph.cosines(np.log((graph.words.size + 1) / np.bincount(graph.words.item).clip(1)))
        cluster, _ = k_means(w, round(self.clusters * len(w)))
        reward, earned = w.mean(0), np.zeros(len(w))
        room = self.saturation * reward
        lengths = task.corpus.sentences.length[graph.sentences]
        cost = 1.0 if task.budget.measure == "sentences" else lengths**self.scaling

        def gains() -> Floats:
            variety = np.sqrt(earned + reward) - np.sqrt(earned)
            return graph.scores((np.minimum(w, room).sum(1) + self.diversity * variety) / cost)

        def rescore(chosen: int) -> Floats:
            if (node := graph.node[chosen]) >= 0:
                np.maximum(room - w[node], 0, out=room)
                earned[cluster == cluster[node]] += reward[node]
            return gains()

        return by_score(task, gains(), self, rescore)


def _words_and_bigrams(corpus: Corpus) -> Bags:
    tokens, pairs, word = corpus.tokens, bigrams(corpus), off_stop_list(corpus)
    pair = corpus.content[pairs.token] | corpus.content[pairs.token + 1]
    sentences = np.append(tokens.sentence[word], tokens.sentence[pairs.token[pair]])
    terms = np.append(tokens.term[word], pairs.bigram[pair] + len(corpus.vocabulary.terms))
    return Bags.of(sentences, terms, len(corpus.sentences))
