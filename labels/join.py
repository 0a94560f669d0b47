"""Joins the labels with the texts that they are about, as the trainers read them.

python labels/join.py DATA_FOLDER OUTPUT_FOLDER
"""

import gzip
import json
import sys
from functools import cache
from pathlib import Path
from zlib import crc32


def rows(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@cache
def documents(path):
    return {each["id"]: each for row in rows(path) for each in row.get("documents", [row])}


def joined(value, data):
    """An object with `from`, [file, id, start, end, CRC-32], gets that stretch of that document."""
    if isinstance(value, list):
        return [joined(each, data) for each in value]
    if not isinstance(value, dict):
        return value
    value = {name: joined(each, data) for name, each in value.items()}
    if "from" not in value:
        return value
    name, id, start, end, check = value.pop("from")
    document = documents(data / f"{name}.jsonl.gz")[id]
    if crc32((text := document["text"][start:end]).encode()) != check:
        sys.exit(f"{name}: the text of {id} is not the one that was labelled")
    return document | value | {"text": text}


if __name__ == "__main__":
    data, output = map(Path, sys.argv[1:])
    output.mkdir(exist_ok=True)
    for path in Path(__file__).parent.glob("*.jsonl.gz"):
        lines = [json.dumps(joined(row, data)) + "\n" for row in rows(path)]
        (output / path.stem).write_text("".join(lines), "utf-8")
