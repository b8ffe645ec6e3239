"""The options that turn a classifier's recipe to a user's own data."""

import argparse
from dataclasses import replace
from pathlib import Path

from glunum.errors import GlunumError
from keras_models.training.recipes import Recipe
from keras_models.training.startup import prepare_keras

# By the start of the name of a recipe's data: the same preparation, for the user's pictures.
_OWN_DATA = {
    "overlapped": "own-symbols",
    "mnist": "own-digits",
    "hwdb-paper": "own-boxes",
    "hwdb": "own-characters",
}


def add_data_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("your own pictures")
    group.add_argument(
        "--data", type=Path, metavar="DIR", help="a folder or zip with a folder for each class"
    )
    group.add_argument(
        "--whole",
        action="store_true",
        help="they are not ink on a plain ground: resize each, and do not crop it",
    )


def on_chosen_data(recipe: Recipe, folder: Path | None, whole: bool, classes: str = "") -> Recipe:
    """The recipe and its teacher's. An HWDB recipe that is given HWDB stays as it is."""
    is_hwdb = recipe.data.startswith("hwdb")
    if classes and not is_hwdb:
        raise GlunumError("only the hwdb recipes take --classes")
    if folder is None:
        if whole:
            raise GlunumError("--whole needs --data")
        return replace(recipe, classes=classes)
    data = next((own for start, own in _OWN_DATA.items() if recipe.data.startswith(start)), None)
    if data is None:
        raise GlunumError(f"{recipe.name} is no classifier, and takes no --data")
    if whole:
        data = "own-whole"
    elif is_hwdb and _holds_hwdb(folder):
        data = recipe.data
    teacher = recipe.teacher and on_chosen_data(recipe.teacher, folder, whole, classes)
    path = str(folder.resolve())
    return replace(recipe, data=data, folder=path, classes=classes, teacher=teacher)


def _holds_hwdb(folder: Path) -> bool:
    prepare_keras()  # it explains a missing train extra, which the data needs too
    from data_pipelines.tasks.hwdb import holds_hwdb

    return holds_hwdb(folder)


def folder_name(recipe: Recipe) -> str:
    """For a run that is given no --out."""
    return recipe.name + f"-{Path(recipe.folder).stem}" * recipe.data.startswith("own-")
