"""The models of the `precise` extra: one judges entailment, and one ranks the answers to a question."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from multigist.records.errors import InputError, MissingExtraError
from multigist.text.arrays import Floats

ENTAILMENT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
RANKING_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"

Precise = (
    bool | str | os.PathLike[str]
)  # True for the models above, or a folder that holds one like the first

_LONGEST = 256  # word pieces in a pair
_AT_A_TIME = 8
_SUREST = 8  # log-odds; the fitted models that weigh them have seen no greater


class CrossEncoder:
    def __init__(self, name: str) -> None:
        try:
            import torch  # noqa: F401 (transformers imports without it, and fails later)
            import transformers
        except ImportError as error:
            raise MissingExtraError.for_extra("precise") from error
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        self._tokenizer = _pretrained(transformers.AutoTokenizer, name)
        self._model = _pretrained(
            transformers.AutoModelForSequenceClassification, name, use_safetensors=True, dtype="float32"
        )
        self.labels = [str(label).lower() for _, label in sorted(self._model.config.id2label.items())]

    def logits(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        import torch

        found = np.zeros((len(pairs), len(self.labels)))
        order = sorted(range(len(pairs)), key=lambda each: sum(map(len, pairs[each])))
        for start in range(0, len(order), _AT_A_TIME):
            rows = order[start : start + _AT_A_TIME]
            sides = ([pairs[row][side].encode(errors="replace").decode() for row in rows] for side in (0, 1))
            pieces = self._tokenizer(
                *sides, padding=True, truncation=True, max_length=_LONGEST, return_tensors="pt"
            )
            with torch.inference_mode():
                found[rows] = self._model(**pieces).logits.numpy()
        return found


class Entailment:
    def __init__(self, name: str) -> None:
        self._model = CrossEncoder(name)
        if not {"entailment", "contradiction", "neutral"} <= set(self._model.labels):
            raise InputError(
                f"{name}: is no entailment model; its labels are {', '.join(self._model.labels)}"
            )

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """For each premise and hypothesis, the log-odds of entailment and of contradiction."""
        logits = self._model.logits(pairs)
        columns = [self._model.labels.index(each) for each in ("entailment", "contradiction")]
        odds = [logits[:, n] - np.logaddexp.reduce(np.delete(logits, n, 1), 1) for n in columns]
        return np.column_stack(odds).clip(-_SUREST, _SUREST)


def load_entailment(precise: Precise) -> Entailment | None:
    if isinstance(precise, bool):
        return _entailment(ENTAILMENT_MODEL) if precise else None
    if not Path(precise).is_dir():
        raise InputError(f"{precise}: is not a folder that holds a model")
    return _entailment(os.fspath(precise))


def load_ranker(precise: Precise) -> CrossEncoder | None:
    """With a folder nothing is downloaded, so there is a ranker only if it has a subfolder `ranker`."""
    if isinstance(precise, bool):
        return _ranker(RANKING_MODEL) if precise else None
    return _ranker(str(folder)) if (folder := Path(precise) / "ranker").is_dir() else None


_entailment, _ranker = cache(Entailment), cache(CrossEncoder)


def _pretrained(kind: Any, name: str, **options: object) -> Any:
    try:
        try:
            return kind.from_pretrained(
                name, local_files_only=True, **options
            )  # once it is here, nothing is sent
        except OSError:
            return kind.from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        cause = (
            "holds no model that transformers reads"
            if Path(name).is_dir()
            else "could not be downloaded from huggingface.co"
        )
        raise InputError(f"{name}: {cause}") from error
