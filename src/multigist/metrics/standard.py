"""The field's usual metrics against references: ROUGE, chrF, BLEU and BERTScore."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from msgspec.structs import replace

from multigist.metrics.metric import PARTS, Case, Measured, Metric, Options, TopicMetric, label
from multigist.metrics.rouge.batch import pair_up
from multigist.metrics.rouge.settings import Settings, checked_tokenizer, stop_list
from multigist.records.errors import InputError, OptionError, needs_extra
from multigist.records.note import Note
from multigist.records.topic import Topic
from multigist.text.arrays import Bools, Floats

# The keywords of `multigist.rouge`. None leaves the engine's default.
ROUGE_OPTIONS = dict.fromkeys(("stem", "best", "stopwords", "jackknife"), False) | dict.fromkeys(
    ("preset", "words", "bytes", "tokenizer", "exceptions", "weight", "alpha", "language")
)
_BERT_OPTIONS = {"bertscore_model": "FacebookAI/roberta-large", "bertscore_layer": None}
# The layers that BERTScore's authors chose, on WMT16.
LAYERS = {
    "roberta-large": 17,
    "roberta-base": 10,
    "bert-base-uncased": 9,
    "bert-base-multilingual-cased": 9,
    "distilbert-base-uncased": 5,
    "xlm-roberta-base": 9,
    "deberta-xlarge-mnli": 40,
}
_CUT = Note("bertscore-cut", "bertscore reads a text only as far as its model can, and some are longer")
_UNSTATED_LIMIT = 512  # tokens, for a tokenizer that gives none


class Rouge(Metric):
    """All the variants, for all the cases, in one call of the engine. Its name lists them."""

    @classmethod
    def of(cls, variants: Iterable[str]) -> "Rouge":
        # A blank reference gives 0 and a note, so that one blank line does not stop a batch.
        name = ",".join(dict.fromkeys(variants))
        return cls(name, needs=("references",), options=ROUGE_OPTIONS, takes_blanks=True)

    def survey(self, topics: Sequence[Topic], options: Options) -> Settings:
        given = {name: options[name] for name in ROUGE_OPTIONS if options[name] is not None}
        given["stopwords"] = stop_list(options["stopwords"])
        given["tokenizer"] = checked_tokenizer(options["tokenizer"])
        settings = Settings(tuple(self.name.split(",")), **given)
        if options["jackknife"]:  # the cases are folds already
            preset = "rouge155" if settings.official else settings.preset
            return replace(settings, preset=preset, jackknife=False)
        return settings

    def measure(self, cases: Sequence[Case]) -> Measured:
        from multigist.metrics.rouge.engine import score  # numba is slow to load

        rows = [row for case in cases for row in case.summaries]
        references = [list(case.topic.references) for case in cases for _ in case.summaries]
        names = [label(row) for row in rows]
        result = score(pair_up([row.summary for row in rows], references, names), cases[0].surveys[self.name])
        cases[0].notes.extend(result.notes)
        columns: dict[str, Floats] = {}
        for variant, (precision, recall, f) in result.items():
            columns |= {f"{variant}-recall": recall, f"{variant}-precision": precision, f"{variant}-f": f}
        return Measured(columns)


def _sacrebleu(name: str, case: Case) -> list[float]:
    """chrF (Popović 2015) or BLEU (Papineni et al. 2002): sacrebleu's sentence scores, from 0 to 100."""
    import sacrebleu

    kind = partial(sacrebleu.BLEU, effective_order=True) if name == "bleu" else sacrebleu.CHRF
    metric = kind(references=[[text] for text in case.topic.references])  # counted once for all summaries
    return [metric.corpus_score([row.summary], None).score for row in case.summaries]


def _bertscore(case: Case) -> Floats:
    """BERTScore (Zhang et al. 2020), as the bert-score package gives it without IDF or rescaling.

    Each token is matched to its nearest in the other text. Each figure is the best over the references.
    """
    name, layer = str(case.options["bertscore_model"]), case.options["bertscore_layer"]
    layer = LAYERS.get(name.rstrip("/").rpartition("/")[2]) if layer is None else layer
    if type(layer) is not int:
        raise OptionError(f"set bertscore_layer to the number of the layer to use in {name}")
    texts = [row.summary for row in case.summaries]
    encoded = {text: case.shared(_encoded, name, layer, text) for text in (*texts, *case.topic.references)}
    case.notes.extend(_CUT for *_, is_cut in encoded.values() if is_cut)
    found = [[_matched(encoded[text], encoded[other]) for other in case.topic.references] for text in texts]
    best: Floats = np.max(found, axis=1)
    return best


def _matched(summary: tuple[Floats, Bools, bool], reference: tuple[Floats, Bools, bool]) -> list[float]:
    """The tokens that open and close a text can be matched, but count for nothing themselves."""
    (ours, our_words, _), (theirs, their_words, _) = summary, reference
    if not (our_words.any() and their_words.any()):
        return [0, 0, 0]
    cosines = ours @ theirs.T
    recall, precision = cosines.max(axis=0)[their_words].mean(), cosines.max(axis=1)[our_words].mean()
    return [recall, precision, 2 * recall * precision / (recall + precision)]


def _encoded(name: str, layer: int, text: str) -> tuple[Floats, Bools, bool]:
    """A unit vector for each token; which tokens count; and whether the text was cut."""
    tokenizer, network = _loaded(name, layer)
    limit = tokenizer.model_max_length if tokenizer.model_max_length < 10**6 else _UNSTATED_LIMIT
    readable = text.strip().encode(errors="replace").decode()
    ids = tokenizer(readable, truncation=True, max_length=limit, return_tensors="pt")["input_ids"]
    states = network(ids.to(network.device)).last_hidden_state[0].float().cpu().numpy()
    counted = ~np.isin(ids[0].numpy(), [tokenizer.cls_token_id, tokenizer.sep_token_id])
    return states / np.linalg.norm(states, axis=1, keepdims=True), counted, len(counted) == limit


@lru_cache(maxsize=1)
def _loaded(name: str, layer: int) -> tuple[Any, Any]:
    with needs_extra("precise"):
        import torch
        import transformers
    logging: Any = transformers.logging
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # it would list the weights of the layers that are left out
    try:
        if not 0 <= layer <= transformers.AutoConfig.from_pretrained(name).num_hidden_layers:
            raise OptionError(f"{name} has no layer {layer}")
        network = transformers.AutoModel.from_pretrained(name, num_hidden_layers=layer)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    except OSError as error:
        raise InputError(f"bertscore cannot load {name}: {str(error).splitlines()[0]}") from error
    finally:
        logging.set_verbosity(verbosity)
    return tokenizer, network.requires_grad_(False).to("cuda" if torch.cuda.is_available() else "cpu")


CHRF = TopicMetric("chrf", partial(_sacrebleu, "chrf"), needs=("references",))
BLEU = TopicMetric("bleu", partial(_sacrebleu, "bleu"), needs=("references",))
BERTSCORE = TopicMetric("bertscore", _bertscore, needs=("references",), options=_BERT_OPTIONS, parts=PARTS)
