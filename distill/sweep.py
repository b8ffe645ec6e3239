"""`python -m distill.sweep [NAME]`: the comparisons that need a teacher, such as T × α."""

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import Any

from glunum.errors import run_command
from keras_models.study import add_options, run_and_tell, train_alone
from keras_models.training.recipes import Recipe
from keras_models.training.startup import prepare_keras
from keras_models.training.studies import STUDIES


def train_taught(teacher_run: Path, recipe: Recipe, out: Path, tested: bool) -> dict[str, Any]:
    from distill.chain import train_student

    if not recipe.teacher:
        return train_alone(recipe, out, tested)
    return train_student(recipe, out, teacher_run, tested=tested)


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m distill.sweep", description=__doc__)
    names = [name for name, study in STUDIES.items() if study.has_teacher]
    parser.add_argument("study", nargs="?", default="temperature-alpha", choices=names)
    parser.add_argument(
        "--teacher", type=Path, metavar="DIR", help="a finished run (default: train one in full)"
    )
    add_options(parser)
    args = parser.parse_args(argv)

    def command() -> None:
        teacher_run = args.teacher
        if not teacher_run:
            teacher = next(r.teacher for r in STUDIES[args.study].variants.values() if r.teacher)
            teacher_run = args.out / teacher.name
            prepare_keras()
            train_alone(teacher, teacher_run, True)
        run_and_tell(args, partial(train_taught, teacher_run.absolute()))

    return run_command(command)


if __name__ == "__main__":
    sys.exit(main())
