"""CSV and TSV: an article a row."""

from multigist.readers import fields
from multigist.readers.articles.drafts import Draft, File
from multigist.readers.delimited import parse_table


def drafts(file: File) -> list[Draft]:
    table = parse_table(file.text(), file.name, lambda name: fields.is_text_field(name, file.text_field))
    fields.require_text_field(table.columns, file.name, file.text_field, "column")
    return [fields.from_row(row, f"{file.name}, line {line}", file.text_field) for line, row in table.rows]
