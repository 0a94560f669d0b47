from pathlib import Path

import pytest


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes a file in a fresh working folder, and gives its relative path."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write
