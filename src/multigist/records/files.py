"""Writing a file whole or not at all."""

import gzip
import os
import secrets
import shutil
from pathlib import Path

from multigist.records.errors import InputError

FORMAT = 1  # the version of the files that multigist writes


def write_whole(path: Path, content: bytes) -> None:
    """Replace `path` in one step, so that a kill or a full disk leaves the old file as it was."""
    if path.suffix.lower() == ".gz":
        content = gzip.compress(content, mtime=0)
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must be written to, not replaced
            path.write_bytes(content)
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from error


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
