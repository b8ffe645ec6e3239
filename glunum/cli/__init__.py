"""The `glunum` command."""

import argparse
import gc
import os
import signal
import sys
import warnings
from collections.abc import Callable
from pathlib import Path

import glunum
from glunum.errors import run_command
from glunum.hardware import usable_cores


def number_between(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return parse


def _parser() -> argparse.ArgumentParser:
    from glunum.classroom.pupils import NAMINGS
    from glunum.cli.commands import mark_command, read_command
    from glunum.marking.reading import KINDS

    parser = argparse.ArgumentParser(prog="glunum", description=glunum.__doc__)
    parser.add_argument("--version", action="version", version=f"glunum {glunum.__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    paths_help = "a picture, PDF, zip or folder"

    mark = commands.add_parser("mark", help="mark photographed pages of arithmetic")
    mark.add_argument("paths", nargs="*", metavar="PATH", help=paths_help)
    mark.add_argument(
        "--out", type=Path, metavar="DIR", help="save the marked pages and a spreadsheet here"
    )
    mark.add_argument(
        "--name-by",
        choices=NAMINGS,
        default="auto",
        help="what a pupil is named after (default: a subfolder of numbered pages, or the file)",
    )
    mark.add_argument("--pupil", metavar="NAME", help="all the pages are this pupil's")
    mark.add_argument(
        "--sheet",
        action="append",
        metavar="BLANK",
        help="the blank worksheet, as a picture or a PDF; repeat it for a photo of each page",
    )
    mark.add_argument(
        "--key",
        action="append",
        metavar="FILLED",
        help="a copy of that sheet with the right answers filled in; may be repeated too",
    )
    mark.set_defaults(command=mark_command)

    read = commands.add_parser("read", help="read pictures of one line, number or symbol")
    read.add_argument("paths", nargs="+", metavar="PATH", help=paths_help)
    read.add_argument(
        "--as", dest="kind", choices=KINDS, help="default: line, or what --model reads"
    )
    read.set_defaults(command=read_command)

    serve = commands.add_parser("serve", help="mark in a browser, on this computer or a phone")
    serve.add_argument("--lan", action="store_true", help="let in phones that have the token")
    serve.add_argument("--port", type=number_between(0, 65535), default=8000, help="default: 8000")
    serve.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        help="keep photos and marks here (default: glunum/markbook in your data folder)",
    )
    serve.set_defaults(command=_serve)

    bench = commands.add_parser("bench", help="time glunum on this computer")
    bench.set_defaults(command=_bench)

    for command in (mark, serve):
        command.add_argument(
            "--camera",
            nargs="?",
            const="auto",
            metavar="DEVICE",
            help="take pages as they rest under a camera: pi, a number, a device or a video",
        )
    for command in (mark, read, bench):
        command.add_argument("--json", action="store_true", help="print JSON Lines")
    for command in (mark, read, serve, bench):
        command.add_argument("--model", metavar="FILE", help="an exported model.tflite")
        command.add_argument(
            "--threads",
            type=number_between(1, 256),
            default=None if command is serve else usable_cores(),
            metavar="N",
            help=f"cores to use (default: all{', but one for kept pages' * (command is serve)})",
        )
    return parser


def _serve(args: argparse.Namespace) -> int:
    from glunum.web.server import serve

    return serve(args.lan, args.port, args.model, args.threads, args.data, args.camera)


def _bench(args: argparse.Namespace) -> int:
    from glunum.cli.bench import bench

    return bench(args.model, args.threads, args.json)


def main(argv: list[str] | None = None) -> int:
    # Nothing here multiplies large matrices, and OpenBLAS's threads spin while they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import cv2

    parser = _parser()
    gc.freeze()  # the collector need not walk the libraries again, here or in a forked worker
    args = parser.parse_args(argv)
    if "key" in args and bool(args.paths) == bool(args.camera):
        parser.error("mark takes either paths or --camera")
    if "key" in args and args.key and not args.sheet:
        parser.exit(2, "error: --key needs --sheet, the blank copy of the same worksheet\n")
    # File names need not be valid text, nor terminals know × and ÷.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    warnings.simplefilter("ignore")  # Pillow's, about files that get an error of ours anyway
    cv2.setNumThreads(1)  # its threads gain nothing on pictures this small
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up, as for Ctrl+C
    return run_command(lambda: int(args.command(args)))
