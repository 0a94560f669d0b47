"""Sentence embeddings, with the `semantic` extra."""

import os
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from multigist.records.errors import InputError, needs_extra

MODEL = "Xenova/all-MiniLM-L6-v2"
_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_LONGEST = 128  # word pieces, as in the model's training

Vectors = NDArray[np.float32]
Semantic = bool | str | Path  # True for `MODEL`, or a folder with the same files


class Embedder:
    def __init__(self, folder: Path | None) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        with needs_extra("semantic"):
            import onnxruntime
            from tokenizers import Tokenizer

            tokenizer, network = (folder / name if folder else _fetch(name) for name in _FILES)
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(_LONGEST)
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = 1  # one sentence is too little to share out
            self._session = onnxruntime.InferenceSession(str(network), options, ["CPUExecutionProvider"])
        except Exception as error:  # neither library has a narrower base class
            raise InputError(f"{folder or MODEL}: needs a readable {' and '.join(_FILES)}") from error
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._remembered = lru_cache(20_000)(self._embed)

    def __call__(self, texts: Sequence[str]) -> Vectors:
        """A row of unit length for each text."""
        return np.array([self._remembered(text) for text in texts or [""]], np.float32)[: len(texts)]

    def pieces(self, text: str) -> list[int]:
        """The ids of a text's word pieces, between an opening and a closing one."""
        return list(self._tokenizer.encode(text.encode(errors="replace").decode()).ids)

    def states(self, pieces: Sequence[int]) -> Vectors:
        """A row for each piece. One text a run: the quantised network scales a batch as a whole."""
        ids = np.array([pieces], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states: Vectors = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        return states

    def _embed(self, text: str) -> Vectors:
        mean = self.states(self.pieces(text)).mean(axis=0)
        vector: Vectors = mean / np.linalg.norm(mean)
        return vector


@cache
def load_embedder(semantic: Semantic = True) -> Embedder:
    return Embedder(None if isinstance(semantic, bool) else Path(semantic))


def _fetch(name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(MODEL, name)  # once it is here, nothing is sent
    try:
        return Path(cached if isinstance(cached, str) else hf_hub_download(MODEL, name))
    except Exception as error:  # the hub's and its HTTP client's errors have no common base
        raise InputError(
            f"{MODEL} could not be downloaded from huggingface.co; give a local folder"
        ) from error
