"""The `multigist train` commands for the parser, and for the fitted choices of briefs, facts and claims."""

from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from multigist.aspects import model as aspect_model
from multigist.briefs.attribution import verdict
from multigist.claims import compare
from multigist.claims.conflicts import OF_FIGURES
from multigist.claims.precise import load_entailment, load_ranker
from multigist.cli.common import emit, tell
from multigist.grammar import safe_cuts
from multigist.methods.guided import news, questions
from multigist.readers.documents import read
from multigist.readers.topics import read_topics
from multigist.records.models import save_model
from multigist.text.scorer import Scorer
from multigist.text.word_vectors import load_word_vectors
from multigist.training import briefs as brief_models
from multigist.training import claims as claim_models
from multigist.training.aspects.labels import read_articles
from multigist.training.cuts import CutRow, train_cuts
from multigist.training.facts import train_facts
from multigist.training.grammar import teacher_parses, train_grammar
from multigist.training.labelled import Case, LabelledTopic, cases, read_rows
from multigist.training.updates import UpdateRow, train_news

command = typer.Typer()

_RANKED_TOPICS = 110  # the ranker is slow, and its model has three weights

Data = Annotated[list[Path], typer.Argument(metavar="DATA...", help="Files or folders to learn from.")]
Labels = Annotated[list[Path], typer.Argument(metavar="LABELS...", help="Labelled rows, as JSON Lines.")]
Folder = Annotated[
    Path, typer.Option("--output", "-o", metavar="DIR", help="The model folder to write into.")
]
Language = Annotated[str, typer.Option(help="The language of the documents.")]
Pairs = Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Labelled pairs of sentences too.")]
Precise = Annotated[bool, typer.Option("--precise", help="Fit the model that --precise uses.")]


def own_models(output: Path) -> Path | None:
    """Features are made with the models that the folder already has, as they will be when it is used."""
    return output if any(output.glob("*.npz")) else None


def _cases(labels: list[Path], output: Path, *, parts: bool = True) -> list[Case]:
    return list(cases(read_rows(labels, LabelledTopic), own_models(output), parts=parts))


def _save(output: Path, scorers: Mapping[str, Scorer]) -> None:
    for name, scorer in scorers.items():
        save_model(output, name, scorer.to_model())
        emit(f"{name}: fitted {len(scorer.numbers) + len(scorer.flags):,} features\n")


@command.command()
def grammar(
    data: Data, output: Folder, rounds: Annotated[int, typer.Option(min=1, help="Passes over the text.")] = 7
) -> None:
    """Distil the parser from spaCy's reading of plain English documents. Needs spaCy and en_core_web_md."""
    model = train_grammar(teacher_parses(read(*data, on_note=tell)), rounds)
    save_model(output, "grammar", model)
    emit(f"a parser of {len(model.header['words']):,} words\n")


@command.command()
def categories(
    labels: Labels,
    output: Folder,
    articles: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Labelled articles too.")
    ] = None,
) -> None:
    """Refit the aspect model's detector of categories to labelled topics."""
    from multigist.training.aspects.categories import refit_detector  # scikit-learn is slow to import

    labelled = [
        (each.text, topic.category) for topic in read_rows(labels, LabelledTopic) for each in topic.documents
    ]
    labelled += [(each.text, each.category) for path in articles or () for each in read_articles(path)]
    own = own_models(output)
    recogniser = refit_detector(aspect_model.load_recogniser(own), labelled, load_word_vectors(own))
    save_model(output, aspect_model.NAME, recogniser.to_model())
    emit(f"fitted to {len(labelled):,} articles\n")


@command.command()
def tolls(labels: Labels, output: Folder) -> None:
    """Learn which numbers are tolls, and of which event, from labelled texts."""
    _save(
        output,
        {"tolls": claim_models.train_tolls(read_rows(labels, claim_models.TollRow), own_models(output))},
    )


@command.command()
def cuts(labels: Labels, output: Folder) -> None:
    """Learn which deletions leave a sound sentence, from labelled ones."""
    _save(output, {safe_cuts.NAME: train_cuts(list(read_rows(labels, CutRow)), own_models(output))})


@command.command()
def claims(labels: Labels, output: Folder, precise: Precise = False) -> None:
    """Learn when one sentence supports or contradicts another, from labelled pairs."""
    rows = list(read_rows(labels, claim_models.PairRow))
    scorer = claim_models.train_claims(rows, own_models(output), load_entailment(precise))
    _save(output, {compare.PRECISE_NAME if precise else compare.NAME: scorer})


@command.command()
def support(labels: Labels, output: Folder, pairs: Pairs = None, precise: Precise = False) -> None:
    """Fit the support that attribute reports, to summaries that are labelled as supported or not."""
    rows, written = (
        list(read_rows(labels, claim_models.SummaryRow)),
        list(read_rows(pairs or (), claim_models.PairRow)),
    )
    scorer = claim_models.train_support(rows, written, own_models(output), load_entailment(precise))
    _save(output, {verdict.PRECISE_NAME if precise else verdict.NAME: scorer})


@command.command()
def sentences(labels: Labels, output: Folder) -> None:
    """Learn which sentences open well, matter, are stale, repeat another, are old news or would puzzle."""
    labelled = _cases(labels, output)
    _save(output, brief_models.train_sentences(labelled))
    _save(output, {"repeats": brief_models.train_repeats(labelled)})
    _save(output, {"familiar": brief_models.train_familiarity(labelled)})
    if any(case.topic.puzzling for case in labelled):
        _save(output, {"puzzles": brief_models.train_puzzles(labelled)})


@command.command()
def updates(labels: Labels, output: Folder) -> None:
    """Learn which sentences of an update tell a development, from labelled updates."""
    _save(output, {news.NAME: train_news(read_rows(labels, UpdateRow), own_models(output))})


@command.command()
def concepts(data: Data, output: Folder, language: Language = "en") -> None:
    """Learn what belongs in a brief from topics: from their references, or else from their articles."""
    topics = chain.from_iterable(map(read_topics, data))
    _save(output, {"concepts": brief_models.train_concepts(topics, language, own_models(output))})


@command.command()
def answers(labels: Labels, output: Folder, precise: Precise = False) -> None:
    """Learn which sentences answer a question, from labelled topics."""
    asked = [each for each in _cases(labels, output, parts=not precise) if each.topic.questions]
    scorer = brief_models.train_answers(asked[:_RANKED_TOPICS] if precise else asked, load_ranker(precise))
    _save(output, {questions.PRECISE_NAME if precise else questions.NAME: scorer})


@command.command()
def facts(labels: Labels, output: Folder) -> None:
    """Learn which phrases answer each aspect, and how sure to be of them, from labelled topics."""
    _save(output, train_facts(_cases(labels, output)))


@command.command()
def conflicts(labels: Labels, output: Folder, pairs: Pairs = None) -> None:
    """Learn where reports disagree, from labelled topics."""
    for name, train in (
        (OF_FIGURES, claim_models.train_rival_figures),
        ("conflicts", claim_models.train_conflicts),
    ):
        own = own_models(output)  # the second learns from what the first suspects
        written = claim_models.pair_cases(read_rows(pairs or (), claim_models.PairRow), own)
        _save(
            output, {name: train(chain(cases(read_rows(labels, LabelledTopic), own, parts=False), written))}
        )
