"""`python -m keras_models.train RECIPE`: train one network without a teacher."""

import argparse
import json
import sys
from pathlib import Path

from glunum.errors import GlunumError, run_command
from keras_models.training.own_data import add_data_options, folder_name, on_chosen_data
from keras_models.training.recipes import RECIPES
from keras_models.training.startup import prepare_keras


def _classes(choice: str) -> str:
    if not choice.lower().endswith(".txt"):
        return choice
    try:
        return "".join(Path(choice).read_text("utf-8-sig").split())
    except UnicodeDecodeError as error:
        raise GlunumError(f"{choice} is not UTF-8 text") from error


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m keras_models.train", description=__doc__)
    parser.add_argument("recipe", choices=RECIPES, metavar="RECIPE", help=", ".join(RECIPES))
    parser.add_argument("--out", type=Path, help="the run's folder (default: runs/RECIPE)")
    parser.add_argument("--steps", type=int, help="train for this long instead")
    parser.add_argument(
        "--start-from", type=Path, metavar="DIR", help="a finished run to go on from"
    )
    add_data_options(parser)
    parser.add_argument(
        "--classes",
        help="for the hwdb recipes: a count, all, the characters, or a text file of them",
    )
    args = parser.parse_args(argv)
    recipe = RECIPES[args.recipe]
    if recipe.teacher:
        parser.error(f"{recipe.name} has a teacher: python -m distill.run --recipe {recipe.name}")

    def command() -> None:
        prepare_keras()
        chosen = on_chosen_data(recipe, args.data, args.whole, _classes(args.classes or ""))
        chosen = chosen if args.steps is None else chosen.with_steps(args.steps)
        from keras_models.training.loop import train

        metrics = train(chosen, args.out or Path("runs", folder_name(chosen)), args.start_from)
        print(json.dumps({part: metrics[part] for part in ("validation", "test")}, indent=2))

    return run_command(command)


if __name__ == "__main__":
    sys.exit(main())
