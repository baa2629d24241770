"""Print results as Markdown."""

from collections.abc import Iterable, Mapping


def print_table(rows: Iterable[Mapping[str, object]]) -> None:
    """Print each row as soon as it is known, under the first row's keys."""
    for number, row in enumerate(rows):
        if not number:
            print("|", " | ".join(row), "|")
            print("|---|" + "--:|" * (len(row) - 1))
        cells = (f"{value:.3g}" if isinstance(value, float) and value < 999 else value for value in row.values())
        print(
            "|",
            " | ".join(f"{c:,.0f}" if isinstance(c, int | float) else str(c) for c in cells),
            "|",
            flush=True,
        )
    print()
