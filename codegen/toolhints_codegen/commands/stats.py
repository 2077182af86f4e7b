"""`toolhints stats`."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer


def command(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Logs that an EventLog wrote, plain or gzipped."),
    ],
    overlay: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A JSON catalog, new or not, in which to mute the calls that nobody follows.",
        ),
    ] = None,
    min_shown: Annotated[
        int,
        typer.Option(metavar="N", min=1, help="How often a call must be passed over to be muted."),
    ] = 30,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Rank hints by how often their calls are followed, against the tokens they cost."""
    from toolhints_codegen import stats

    report = stats.read_logs(files)
    ignored = [row for row in report.rows if row.is_ignored(min_shown)]
    notes = list(report.notes)
    if overlay is not None:
        added = stats.mute(overlay, ignored)
        notes.append(f"{overlay}: {added} newly muted")
    if as_json:
        rows = [row.to_data(min_shown) for row in report.rows]
        typer.echo(msgspec.json.format(msgspec.json.encode({"version": 1, "hints": rows})))
    else:
        typer.echo("\n".join(stats.table(report.rows, min_shown)))
    for note in notes:
        typer.echo(note, err=True)
