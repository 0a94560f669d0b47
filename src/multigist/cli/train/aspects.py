"""`multigist train aspects`."""

from pathlib import Path
from typing import Annotated

import typer

from multigist.cli.output import emit, tell
from multigist.cli.train._options import Folder
from multigist.records.errors import OptionError
from multigist.records.note import Note
from multigist.render.escape import plain

Paths = list[Path] | None


def command(
    labels: Annotated[
        list[Path], typer.Argument(metavar="LABELS...", help="Labelled articles, as JSON Lines.")
    ],
    output: Folder,
    template: Annotated[Paths, typer.Option(metavar="FILE", help="A category's template, as TOML.")] = None,
    unlabelled: Annotated[
        Paths, typer.Option(metavar="PATH", help="More articles to learn from. Needs the semantic extra.")
    ] = None,
    news: Annotated[
        Paths,
        typer.Option(metavar="PATH", help="News items with their section, which teach the event category."),
    ] = None,
    folds: Annotated[int, typer.Option(min=0, help="Folds of cross-validation; 0 for none.")] = 5,
) -> None:
    """Learn to recognise categories and their aspects from labelled articles."""
    # Imported here, so that the other trainers and --help do not wait for scikit-learn.
    from multigist.aspects.model import NAME
    from multigist.aspects.templates import read_template
    from multigist.aspects.word_vectors import load_word_vectors
    from multigist.readers.documents import read
    from multigist.storage.models import save_model
    from multigist.training.aspects.fit import Trainer
    from multigist.training.aspects.labels import read_articles
    from multigist.training.aspects.validation import Tally, splits

    if folds == 1:
        raise OptionError("--folds must be 0, or 2 or more")
    if news and not unlabelled:
        raise OptionError("--news needs --unlabelled, among which it finds other news")
    articles = [article for path in labels for article in read_articles(path)]
    held_out = list(splits(articles, folds)) if articles and folds else []
    trainer = Trainer(
        articles,
        load_word_vectors(output if any(output.glob("*.npz")) else None),
        [read_template(path) for path in template or ()],
        *(read(*paths, on_note=tell) if paths else () for paths in (unlabelled, news)),
    )
    path = save_model(output, NAME, trainer.fit(articles).to_model())
    tell(Note("trained", f"wrote {path} from {len(articles):,} labelled articles"))
    tally = Tally()
    for number, (known, tested) in enumerate(held_out, 1):
        tell(Note("validating", f"cross-validating, fold {number} of {folds}"))
        tally.add(trainer.fit(known), tested)
    if folds:
        emit("".join(f"{plain(line)}\n" for line in tally.table().splitlines()))
