"""What the trainers of metrics share."""

from pathlib import Path
from typing import Annotated

import typer

from multigist.cli.output import emit
from multigist.metrics.weights import Weights
from multigist.storage.models import save_model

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
