"""`edge-trainer simulate`."""

from pathlib import Path
from typing import Annotated

import typer


def simulate(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    people: Annotated[int, typer.Option(min=1, max=1000)] = 24,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Write a made-up study to practise on."""
    from trainer.datasets.simulated_study import write_simulated_study

    write_simulated_study(folder, people, seed)
    typer.echo(f"Wrote a simulated study of {people} people to {folder}.")
