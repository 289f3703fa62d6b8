"""The command line's grammar. It loads no heavy library, so that --help is instant."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn

from .core.base.errors import UserError
from .launcher import DEFAULT_HOST, DEFAULT_PORT, start_app


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{message[0].upper()}{message[1:]}; see {self.prog} --help.\n")


def main(arguments: Sequence[str] | None = None) -> int:

    if isinstance(sys.stdout, TextIOWrapper):  # a console may lack the letters of a column's name
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        if options.command is None:
            return start_app(options.host, options.port)
        from .commands import perform

        perform(options)
    except UserError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the output was piped to a program that has read enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0


def _parser() -> ArgumentParser:
    parser = _Parser(
        prog="risklift",
        description="Who is at risk, why, and whom an action would help. "
        "With no command, starts the app.",
    )
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="the app's port")
    parser.add_argument("--host", default=DEFAULT_HOST, help="serve others; needs an access code")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str, *inputs: str) -> ArgumentParser:
        one = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        for each in inputs:
            one.add_argument(each, type=Path, metavar=each.upper())
        one.add_argument("--json", action="store_true", help="print one JSON object and no more")
        if "file" in inputs:
            _reading_options(one)
        return one

    command("inspect", "show how a file is read", "file")

    train = command("train", "train a risk model", "file")
    train.add_argument("--target", metavar="COL", help="the column to predict")
    _repeated(train, "--event", "VALUE", "a value that counts as the event")
    _repeated(train, "--non-event", "VALUE", "a value that does not; others are left out")
    _time_options(train)
    _method_options(train, uplift=False)

    uplift = command("uplift", "find whom an action helps", "file")
    uplift.add_argument("--outcome", required=True, metavar="COL", help="the outcome column")
    _repeated(uplift, "--good", "VALUE", "a good outcome", required=True)
    uplift.add_argument("--treatment", required=True, metavar="COL", help="the action's column")
    _repeated(
        uplift, "--treated", "VALUE", "a value that means treated, or >=N or <N", required=True
    )
    _repeated(uplift, "--control", "VALUE", "a value that means untreated; others are left out")
    uplift.add_argument("--randomised", action="store_true", help="treatment was given at random")
    _method_options(uplift, uplift=True)

    run = command("run", "run a recipe", "recipe", "file")
    for one in (train, uplift, run):
        one.add_argument("--out", type=Path, metavar="MODEL", help="save the model here")
        one.add_argument("--save-recipe", type=Path, metavar="TOML", help="save the recipe here")

    compare = command("compare", "run a recipe's grid of methods", "recipe", "file")
    compare.add_argument(
        "--cluster", metavar="ADDRESS", help="send the work, and the rows, to Dask"
    )

    score = command("score", "score a file with a saved model", "model", "file")
    score.add_argument("--out", type=Path, required=True, metavar="SCORES.csv", help="or .xlsx")
    about = "whose top three reasons to give; quick means flagged rows, unless that is slow"
    score.add_argument(
        "--reasons", choices=["quick", "flagged", "all", "none"], default="quick", help=about
    )

    score.add_argument("--as-of", metavar="DATE", help="for a time model, the day of the export")

    report = command("report", "write a saved model's report", "model")
    report.add_argument("--out", type=Path, required=True, metavar="REPORT.html")
    return parser


def _repeated(
    parser: ArgumentParser, flag: str, metavar: str, purpose: str, required: bool = False
) -> None:
    parser.add_argument(
        flag,
        action="append",
        default=[],
        required=required,
        metavar=metavar,
        help=f"{purpose} (repeatable)",
    )


def _time_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(
        "time to the event",
        "Dates, or a row per period, are found unasked. --non-event values ended another way.",
    )
    for flag, metavar, purpose in (
        ("--start", "COL", "the date on which each row began"),
        ("--end", "COL", "and ended; a blank is still open, and --target is then optional"),
        ("--duration", "COL", "the time served, instead of dates"),
        ("--period", "COL", "the date of each row, in a table with several per ID"),
        ("--horizon", "N|none", "months (default 12), or the duration's unit; none ignores time"),
        ("--as-of", "DATE", "the day of the export, such as 2026-12-31"),
        ("--since", "DATE", "earlier exits are missing from the file"),
    ):
        group.add_argument(flag, metavar=metavar, help=purpose)
    about = "a value of the target that is still running (repeatable)"
    group.add_argument("--open", action="append", metavar="VALUE", help=about)


def _method_options(parser: ArgumentParser, uplift: bool) -> None:
    from .core.methods.balance.catalogue import SAMPLERS
    from .core.methods.models.catalogue import MODELS
    from .core.methods.selection.catalogue import SELECTORS
    from .core.methods.uplift.catalogue import UPLIFT_METHODS

    parser.add_argument("--id", metavar="COL", help="rows that share it are one person or loan")
    _repeated(parser, "--ignore", "COL", "a column to set aside")
    _repeated(parser, "--keep", "COL", "a column to use though it would be set aside")
    selectors = SELECTORS
    catalogues = {"--select": selectors, "--balance": SAMPLERS, "--model": MODELS}
    for flag, catalogue in (({"--method": UPLIFT_METHODS} if uplift else {}) | catalogues).items():
        names = catalogue.names("uplift" if uplift else "risk")
        parser.add_argument(flag, choices=names, metavar="NAME", help=", ".join(names))
    parser.add_argument("--max-features", type=int, metavar="N", help="the most columns to select")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for splits and models")


def _reading_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(
        "reading the file", "Worked out from the file unless given.", argument_default=SUPPRESS
    )
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1252")
    group.add_argument("--separator", metavar="CHAR", help="one character, or the word tab")
    group.add_argument("--sheet", metavar="NAME", help="a workbook's sheet")
    group.add_argument("--header-line", type=int, metavar="N", help="from 1; 0 for no header")
    group.add_argument("--decimal", choices=[".", ","], metavar="MARK", help="a point or a comma")
    group.add_argument("--day-first", action="store_true", help="03/04 is the 3rd of April")
    group.add_argument("--month-first", action="store_false", dest="day_first", help="or 4 March")
    group.add_argument("--ragged", choices=["pad", "skip"], help="for rows of the wrong length")
    group.add_argument(
        "--kind", action="append", metavar="COL=KIND", help="such as region=category"
    )
    group.add_argument("--missing", action="append", metavar="COL=CODE", help="a code for a blank")
