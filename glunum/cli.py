"""The `glunum` command."""

import argparse
import json
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import cv2

import glunum
from glunum.errors import PictureError, run_command
from glunum.marked_files import save_marked
from glunum.quiet import native_logs_hidden
from glunum.reading import KINDS, choose_model
from glunum.runtime import model_for
from glunum.tables import page_table, printable

Result = TypeVar("Result", glunum.MarkedPage, glunum.Reading)


def _thread_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 256:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to 256")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="glunum", description=glunum.__doc__)
    parser.add_argument("--version", action="version", version=f"glunum {glunum.__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    mark = commands.add_parser("mark", help="mark photographed pages of arithmetic")
    mark.add_argument("--out", type=Path, metavar="DIR", help="save the marked pages here")
    mark.set_defaults(command=_mark)
    read = commands.add_parser("read", help="read pictures of one line, number or symbol")
    read.add_argument(
        "--as", dest="kind", choices=KINDS, help="default: line, or what --model reads"
    )
    read.set_defaults(command=_read)
    for command in (mark, read):
        command.add_argument("paths", nargs="+", metavar="PATH", help="a picture or a PDF")
        command.add_argument("--model", metavar="FILE", help="an exported model.tflite")
        command.add_argument("--json", action="store_true", help="print JSON Lines")
        command.add_argument("--threads", type=_thread_count, default=1, metavar="N")
    return parser


def _each_file(
    args: argparse.Namespace,
    results: Callable[[str], Iterator[Result]],
    describe: Callable[[Result], str],
) -> int:
    """A file that fails is reported in its place, and the rest go on."""
    status = 0
    for path in args.paths:
        try:
            for result in results(path):
                print(_json(result.to_json()) if args.json else describe(result), flush=True)
        except PictureError as error:
            status = 1
            print(f"error: {printable(path)}: {error}", file=sys.stderr)
            if args.json:
                print(_json({"file": path, "error": str(error)}), flush=True)
    return status


def _json(record: dict) -> str:
    return json.dumps(record, ensure_ascii=not sys.stdout.encoding.lower().startswith("utf"))


def _started(model: glunum.Model) -> glunum.Model:
    with native_logs_hidden():
        model.run.warm_up()
    return model


def _mark(args: argparse.Namespace) -> int:
    model = _started(model_for("line", args.model, args.threads))
    if args.out:
        args.out.mkdir(parents=True, exist_ok=True)

    def pages(path: str) -> Iterator[glunum.MarkedPage]:
        for page in glunum.mark_pages(path, model, args.threads):
            yield page
            if args.out:
                print(f"saved {printable(str(save_marked(page, args.out)))}", file=sys.stderr)

    return _each_file(args, pages, page_table)


def _read(args: argparse.Namespace) -> int:
    model = _started(choose_model(args.kind, args.model, args.threads))

    def describe(reading: glunum.Reading) -> str:
        if len(args.paths) == 1:
            return reading.text
        return f"{printable(reading.file or '')}\t{reading.text}"

    return _each_file(
        args, lambda path: glunum.read_pages(path, args.kind, model, args.threads), describe
    )


def main(argv: list[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    # File names need not be valid text, nor terminals know × and ÷.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    warnings.simplefilter("ignore")  # Pillow's, about files that get an error of ours anyway
    cv2.setNumThreads(args.threads)
    return run_command(lambda: int(args.command(args)))
