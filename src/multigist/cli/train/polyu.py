"""`multigist train polyu`."""

from pathlib import Path
from typing import Annotated

import typer

from multigist.aspects.polyu.recogniser import listing, to_model
from multigist.cli.output import emit, tell
from multigist.cli.train._options import Folder
from multigist.records.errors import InputError, OptionError
from multigist.records.note import Note
from multigist.render.escape import plain
from multigist.storage.models import save_model
from multigist.training.aspects.labels import read_articles, templates_of
from multigist.training.polyu import PAIRS, train_polyu


def command(
    labels: Annotated[
        list[Path], typer.Argument(metavar="LABELS...", help="Labelled articles, as JSON Lines.")
    ],
    output: Folder,
    pairs: Annotated[int, typer.Option(min=1, help="Pairs of instances to sample for each aspect.")] = PAIRS,
    seed: Annotated[int, typer.Option(help="The seed of that sample.")] = 0,
    folds: Annotated[int, typer.Option(min=0, help="Folds of cross-validation; 0 for none.")] = 5,
    patterns: Annotated[bool, typer.Option("--patterns", help="Print the induced patterns.")] = False,
) -> None:
    """Train the PolyU system's sentence classifiers, and induce its patterns, from labelled articles."""
    # Imported here, so that the other trainers and --help do not wait for them.
    from multigist.training.aspects.validation import splits
    from multigist.training.polyu_validation import PolyUTally

    if folds == 1:
        raise OptionError("--folds must be 0, or 2 or more")
    articles = [article for path in labels for article in read_articles(path)]
    if not articles:
        raise InputError("there are no labelled articles to learn from")
    templates, held_out = templates_of(articles), list(splits(articles, folds))
    recognisers = train_polyu(articles, templates, pairs, seed)
    path, induced = save_model(output, "polyu", to_model(recognisers)), listing(recognisers)
    tell(Note("trained", f"wrote {path} with {len(induced):,} patterns"))
    tally = PolyUTally()
    for number, (known, tested) in enumerate(held_out, 1):
        tell(Note("validating", f"cross-validating, fold {number} of {folds}"))
        tally.add(train_polyu(known, templates, pairs, seed), tested)
    lines = [*(induced if patterns else ()), *(tally.lines() if folds else ())]
    emit("".join(f"{plain(line)}\n" for line in lines))
