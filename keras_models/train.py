"""`python -m keras_models.train RECIPE`: train one network without a teacher."""

import argparse
import json
import sys
from pathlib import Path

from glunum.errors import run_command
from keras_models.recipes import RECIPES
from keras_models.startup import prepare_keras


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m keras_models.train", description=__doc__)
    parser.add_argument("recipe", choices=RECIPES, metavar="RECIPE", help=", ".join(RECIPES))
    parser.add_argument("--out", type=Path, help="the run's folder (default: runs/RECIPE)")
    parser.add_argument("--steps", type=int, help="train for this long instead")
    parser.add_argument(
        "--start-from", type=Path, metavar="DIR", help="a finished run to go on from"
    )
    args = parser.parse_args(argv)
    recipe = RECIPES[args.recipe]
    if recipe.teacher:
        parser.error(f"{recipe.name} has a teacher: python -m distill.run --recipe {recipe.name}")

    def command() -> None:
        chosen = recipe if args.steps is None else recipe.with_steps(args.steps)
        prepare_keras()
        from keras_models.loop import train

        metrics = train(chosen, args.out or Path("runs", recipe.name), args.start_from)
        print(json.dumps({part: metrics[part] for part in ("validation", "test")}, indent=2))

    return run_command(command)


if __name__ == "__main__":
    sys.exit(main())
