"""`python -m distill.run`: train a teacher, distil GluNumNet from it and export for the Pi."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from glunum.errors import GlunumError, run_command
from keras_models.training.own_data import add_data_options, folder_name, on_chosen_data
from keras_models.training.recipes import RECIPES, Recipe
from keras_models.training.startup import prepare_keras


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m distill.run", description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "--preset",
        choices=("quick", "tuned", "short", "paper"),
        default="quick",
        help="quick (the default) takes minutes, tuned makes a small model, paper is the paper's "
        "recipe and needs a GPU, and short is that recipe with its schedule scaled down",
    )
    taught = [name for name, recipe in RECIPES.items() if recipe.teacher]
    choice.add_argument("--recipe", choices=taught, help="any recipe that has a teacher")
    parser.add_argument("--temperature", type=float, metavar="T", help="above 0")
    parser.add_argument("--alpha", type=float, metavar="A", help="the teacher's share, 0 to 1")
    parser.add_argument("--steps", type=int, help="train each network for this long instead")
    parser.add_argument("--teacher", type=Path, metavar="DIR", help="a finished run to learn from")
    parser.add_argument(
        "--start-from", type=Path, metavar="DIR", help="a finished student to go on from"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: a folder under runs/")
    parser.add_argument(
        "--compare",
        action=argparse.BooleanOptionalAction,
        help="also train the student without a teacher (default: all but quick do)",
    )
    parser.add_argument("--no-export", action="store_true", help="for hosts without TensorFlow")
    add_data_options(parser)
    return parser


def _chosen(args: argparse.Namespace) -> tuple[Recipe, Path]:
    recipe = RECIPES[args.recipe or f"glunumnet-{args.preset}"]
    recipe = on_chosen_data(recipe, args.data, args.whole)
    options = {"temperature": args.temperature, "alpha": args.alpha, "steps": args.steps}
    changes = {name: value for name, value in options.items() if value is not None}
    folder = "-".join(
        [folder_name(recipe), *(f"{name}{value:g}" for name, value in changes.items())]
    )
    recipe = replace(recipe, **changes)
    return recipe.with_steps(args.steps) if args.steps else recipe, args.out or Path("runs", folder)


def _errors(test: dict[str, Any]) -> str:
    if not test:
        return "not tested"
    top5 = f", top-5 {test['top5_error']:.2%}" if "top5_error" in test else ""
    return f"test error: top-1 {test['top1_error']:.2%}{top5}"


def main(argv: list[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        recipe, out = _chosen(args)
    except GlunumError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    compare = not recipe.name.endswith("-quick") if args.compare is None else args.compare

    def command() -> None:
        prepare_keras()
        from distill.chain import distil

        metrics = distil(recipe, out, args.teacher, compare, args.start_from)
        print("Trained on:", *metrics["sources"], sep="\n  ")
        if source := metrics["test"].get("operator_source"):
            print(f"Test operators: {source}")
        for name, run in metrics["comparison"].items():
            print(f"{name:<18} {_errors(run['test'])}")
        if not args.no_export:
            from tflite.export import export_and_tell

            export_and_tell(out)

    return run_command(command)


if __name__ == "__main__":
    sys.exit(main())
