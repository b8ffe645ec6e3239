"""`python -m distill.run`: train a teacher, distil GluNumNet from it and export for the Pi."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from glunum.errors import GlunumError, run_command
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
    return parser


def _chosen(args: argparse.Namespace) -> tuple[Recipe, Path]:
    recipe = RECIPES[args.recipe or f"glunumnet-{args.preset}"]
    options = {"temperature": args.temperature, "alpha": args.alpha, "steps": args.steps}
    changes = {name: value for name, value in options.items() if value is not None}
    folder = "-".join([recipe.name, *(f"{name}{value:g}" for name, value in changes.items())])
    recipe = replace(recipe, **changes)
    return recipe.with_steps(args.steps) if args.steps else recipe, args.out or Path("runs", folder)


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
        print(f"Test operators: {metrics['test']['operator_source']}")
        for name, run in metrics["comparison"].items():
            top1, top5 = run["test"]["top1_error"], run["test"]["top5_error"]
            print(f"{name:<18} test error: top-1 {top1:.2%}, top-5 {top5:.2%}")
        if not args.no_export:
            from tflite.export import export_and_tell

            export_and_tell(out)

    return run_command(command)


if __name__ == "__main__":
    sys.exit(main())
