"""`multigist train WHAT`."""

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from multigist.aspects.polyu import PARTS_OF_SPEECH, listing, to_model
from multigist.cli import train_briefs
from multigist.cli.common import emit, tell
from multigist.cli.train_briefs import Data, Folder, Language, own_models
from multigist.evaluation.entries import entries
from multigist.metrics.fitted import Weights, model_name
from multigist.readers.documents import read
from multigist.readers.topics import read_topics
from multigist.records.errors import InputError, OptionError
from multigist.records.models import save_model
from multigist.records.note import Note
from multigist.render.escape import plain
from multigist.text.word_vectors import NAME
from multigist.training import metrics
from multigist.training.aspects.labels import read_articles, templates_of
from multigist.training.aspects.validation import Tally, splits
from multigist.training.plain_articles import train_background, train_openings, train_word_vectors
from multigist.training.polyu import PAIRS, PolyUTally, train_parts_of_speech, train_polyu
from multigist.training.regression import train_regression
from multigist.training.thesaurus import train_thesaurus
from multigist.training.wordnet import train_wordnet

command = typer.Typer(help="Make a model from your own data, for use with --model.")

command.add_typer(train_briefs.command)


def _checked_folds(folds: int) -> int:
    if folds == 1:
        raise OptionError("--folds must be 0, or 2 or more")
    return folds


Articles = Annotated[
    list[Path], typer.Argument(metavar="LABELS...", help="Labelled articles, as JSON Lines.")
]
Folds = Annotated[
    int, typer.Option(min=0, callback=_checked_folds, help="Folds of cross-validation; 0 for none.")
]
Paths = list[Path] | None
Topics = Annotated[str, typer.Argument(metavar="TOPICS", help="As for multigist score.")]
Summaries = Annotated[list[str], typer.Argument(metavar="SUMMARIES...", help="With people's judgements.")]
Rating = Annotated[str | None, typer.Option(help="The rating to predict, if there are several.")]
Semantic = Annotated[bool, typer.Option("--semantic", help="Fit the model that --semantic uses.")]


def text_options(language: str, output: Path) -> dict[str, object]:
    """The features are made with the background that scoring with this folder will use."""
    return {"language": language, "model": output if (output / "background.npz").exists() else None}


def save(output: Path, name: str, fitted: Weights) -> None:
    save_model(output, name, fitted.to_model())
    rows = [*zip(fitted.features, fitted.weights.tolist(), strict=True), ("bias", fitted.bias)]
    emit("".join(f"{feature:<26}{weight:10.4f}\n" for feature, weight in rows))


@command.command()
def aspects(
    labels: Articles,
    output: Folder,
    template: Annotated[Paths, typer.Option(metavar="FILE", help="A category's template, as TOML.")] = None,
    unlabelled: Annotated[
        Paths, typer.Option(metavar="PATH", help="More articles to learn from. Needs the semantic extra.")
    ] = None,
    news: Annotated[
        Paths,
        typer.Option(metavar="PATH", help="News items with their section, which teach the event category."),
    ] = None,
    folds: Folds = 5,
) -> None:
    """Learn to recognise categories and their aspects from labelled articles. Needs the train extra."""
    # Imported here, so that the other trainers and --help do not wait for scikit-learn.
    from multigist.aspects.model import NAME
    from multigist.aspects.templates import read_template
    from multigist.text.word_vectors import load_word_vectors
    from multigist.training.aspects.fit import Trainer

    if news and not unlabelled:
        raise OptionError("--news needs --unlabelled, among which it finds other news")
    articles = [article for path in labels for article in read_articles(path)]
    held_out = list(splits(articles, folds)) if articles and folds else []
    trainer = Trainer(
        articles,
        load_word_vectors(own_models(output)),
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


@command.command()
def background(data: Data, output: Folder, language: Language = "en") -> None:
    """Count how common each term is in plain documents."""
    background = train_background(read(*data, on_note=tell), language)
    save_model(output, "background", background.to_model())
    emit(f"{len(background.terms):,} terms in {background.documents:,} documents\n")


@command.command()
def content(
    topics: Topics,
    summaries: Summaries,
    output: Folder,
    rating: Rating = None,
    semantic: Semantic = False,
    language: Language = "en",
) -> None:
    """Fit the content metric to rated summaries and their references."""
    options = text_options(language, output) | {"semantic": semantic}
    found = metrics.content_examples(*entries(topics, summaries), rating, options)
    save(output, model_name("content", semantic), metrics.fit_content(found, semantic))


@command.command()
def openings(data: Data, output: Folder) -> None:
    """Learn how a report opens from plain English articles."""
    model = train_openings(read(*data, on_note=tell))
    save_model(output, "openings", model)
    emit(f"AUC on held-out articles: {model.header['auc']:.3f}\n")


@command.command()
def parts_of_speech(
    lexicon: Annotated[Path, typer.Argument(metavar="LEXICON", help="A word and its tag on each line.")],
    output: Folder,
) -> None:
    """Make the table of parts of speech that PolyU's patterns test, from a lexicon in Brill's format."""
    tell(Note("trained", f"wrote {save_model(output, PARTS_OF_SPEECH, train_parts_of_speech(lexicon))}"))


@command.command()
def polyu(
    labels: Articles,
    output: Folder,
    pairs: Annotated[int, typer.Option(min=1, help="Pairs of instances to sample for each aspect.")] = PAIRS,
    seed: Annotated[int, typer.Option(help="The seed of that sample.")] = 0,
    folds: Folds = 5,
    patterns: Annotated[bool, typer.Option("--patterns", help="Print the induced patterns.")] = False,
) -> None:
    """Train the PolyU system's sentence classifiers, and induce its patterns, from labelled articles."""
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


@command.command()
def pyramid_auto(
    topics: Topics,
    summaries: Summaries,
    output: Folder,
    semantic: Semantic = False,
    language: Language = "en",
) -> None:
    """Fit the pyramid-auto metric to summaries whose units people have labelled."""
    found = metrics.unit_examples(
        *entries(topics, summaries), text_options(language, output) | {"semantic": semantic}
    )
    save(output, model_name("pyramid-auto", semantic), metrics.fit_pyramid_auto(found, semantic))


@command.command()
def regression(data: Data, output: Folder, language: Language = "en") -> None:
    """Fit the regression method to topics' references, or to held-out openings where there are none."""
    model = train_regression(chain.from_iterable(map(read_topics, data)), language)
    save_model(output, "regression", model)
    emit(f"fitted to {model.header['examples']:,} bigrams\n")


@command.command()
def simetrix(
    topics: Topics,
    summaries: Summaries,
    output: Folder,
    rating: Rating = None,
    keep_directions: Annotated[
        bool, typer.Option("--keep-directions", help="Fit less closely, and carry over to other data better.")
    ] = False,
    language: Language = "en",
) -> None:
    """Fit the simetrix regression to rated summaries and their documents."""
    found = metrics.simetrix_examples(*entries(topics, summaries), rating, text_options(language, output))
    save(output, "simetrix", metrics.fit_simetrix(found, keep_directions))


@command.command()
def word_vectors(data: Data, output: Folder) -> None:
    """Distil a vector for each common term of plain English documents. Needs the semantic extra."""
    vectors = train_word_vectors(read(*data, on_note=tell))
    save_model(output, NAME, vectors.to_model())
    emit(f"{len(vectors.lexicon.terms):,} terms\n")


Database = Annotated[Path, typer.Argument(metavar="DATA", help="The folder of index.noun and its like.")]


@command.command()
def wordnet(data: Database, output: Folder) -> None:
    """Make the table of word classes and synonyms from WordNet's database."""
    table = train_wordnet(data)
    save_model(output, "wordnet", table.to_model())
    emit(f"{len(table.row):,} stems in {table.concept.max():,} groups of synonyms\n")


@command.command()
def thesaurus(
    data: Database,
    groups: Annotated[Path, typer.Argument(metavar="GROUPS", help="Lines of synonyms and their opposites.")],
    output: Folder,
) -> None:
    """Make the thesaurus that claims are compared with."""
    model = train_thesaurus(data, groups)
    save_model(output, "thesaurus", model)
    emit(f"{len(model.arrays['others']):,} pairs of terms\n")
