"""`edge-trainer datasets`."""

from pathlib import Path
from typing import Annotated

import typer


def datasets(
    names: Annotated[
        list[str] | None, typer.Argument(help="The sets to download. Without any, list them.")
    ] = None,
    out: Annotated[Path, typer.Option(help="Each set gets a folder of its name here.")] = Path("data"),
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="A server that has OWNER/REPOSITORY/COMMIT/PATH.")
    ] = None,
) -> None:
    """List the public data sets, or download them."""
    from trainer.datasets.catalogue import PUBLIC_SETS

    if not names:
        for name, public in PUBLIC_SETS.items():
            typer.echo(f"{name:<12} {public.licence:<11} {public.size_mb:>3} MB  {public.content}")
            typer.echo(f"{'':<33}Credit: {public.credit}")
        typer.echo("\nDownload one with: edge-trainer datasets NAME")
        return

    from trainer.datasets.download import GITHUB_FILES, download_set

    for name in map(str.lower, names):
        download_set(name, out / name, mirror or GITHUB_FILES)
        public = PUBLIC_SETS[name]
        typer.echo(f"{name} is in {out / name}, and matches its checksums. {public.licence}; {public.credit}")
