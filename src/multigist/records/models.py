"""Model folders. A model is one .npz file of plain arrays and a JSON header, never a pickle."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from multigist.records.errors import InputError
from multigist.records.files import FORMAT, write_whole

SHIPPED = Path(__file__).parent.parent / "data"

Built = TypeVar("Built")


class Model(NamedTuple):
    header: dict[str, Any]
    arrays: dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Table:
    """A matrix kept in bytes, with a scale for each row."""

    values: NDArray[np.int8]
    scale: NDArray[np.float32]

    @classmethod
    def of(cls, matrix: NDArray[Any], steps: int = 31) -> "Table":
        """Six bits a value lose nothing that shows in a score, and compress better than eight."""
        scale = (np.abs(matrix).max(axis=1, keepdims=True).clip(1e-4) / steps).astype(np.float16)
        return cls(np.rint(matrix / scale).astype(np.int8), scale.astype(np.float32))

    @classmethod
    def stored(cls, model: Model, name: str) -> "Table":
        return cls(model.arrays[f"{name}.values"], model.arrays[f"{name}.scale"].astype(np.float32))

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        return {f"{name}.values": self.values, f"{name}.scale": self.scale.astype(np.float16)}

    def __getitem__(self, rows: NDArray[np.int64]) -> NDArray[np.float32]:
        taken = self.values.take(rows, 0).astype(np.float32)
        taken *= self.scale.take(rows, 0)
        return taken


def save_model(folder: Path, name: str, model: Model) -> Path:
    header = json.dumps({"format": FORMAT, **model.header}, separators=(",", ":")).encode()
    members: dict[str, Any] = {"header": np.frombuffer(header, np.uint8), **model.arrays}
    content = io.BytesIO()
    np.savez_compressed(content, **members)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be made: {error.strerror}") from error
    path = folder / f"{name}.npz"
    write_whole(path, content.getvalue())
    return path


def model_path(name: str, folder: Path | None = None) -> Path:
    """The user's model of this name where `folder` has one, and otherwise the shipped one."""
    if folder is not None and folder / f"{name}.npz" in _models_in(folder):
        return folder / f"{name}.npz"
    return _shipped(name)


@cache
def _shipped(name: str) -> Path:
    return SHIPPED / f"{name}.npz"


def folder_digest(folder: Path) -> str:
    """Tells the content of a model folder from any other's."""
    content = b"".join(path.name.encode() + path.read_bytes() for path in _models_in(folder))
    return hashlib.blake2b(content, digest_size=4).hexdigest()


def _models_in(folder: Path) -> list[Path]:
    if not (paths := sorted(folder.glob("*.npz"))):
        raise InputError(f"{folder}: not a model folder; make one with multigist train")
    return paths


def load_model(name: str, folder: Path | None, build: Callable[[Model], Built]) -> Built:
    """`build(model)`, which is kept until the file changes."""
    path = model_path(name, folder)
    built: Built = _load(path, folder and path.stat().st_mtime_ns, build)
    return built


@lru_cache(maxsize=32)
def _load(path: Path, _modified: int | None, build: Callable[[Model], Any]) -> Any:
    try:
        with np.load(path) as archive:
            arrays = dict(archive)
        header = json.loads(arrays.pop("header").tobytes())
        if header.pop("format") > FORMAT:
            raise InputError(f"{path}: written by a later multigist; upgrade to read it")
        return build(Model(header, arrays))
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path}: damaged, or not a multigist model") from error
