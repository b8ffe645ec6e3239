"""The settings of distillation that a recipe and a `Distiller` accept."""

import math
from typing import Literal, get_args

from glunum.errors import GlunumError

Method = Literal["hinton", "standardised", "decoupled"]


class SettingError(GlunumError, ValueError):
    """Training cannot go ahead as it was set up."""


def check_distillation(temperature: float, alpha: float, smoothing: float, method: str) -> None:
    if not (math.isfinite(temperature) and temperature > 0):
        raise SettingError(f"the temperature must be above 0, not {temperature}")
    if not 0 <= alpha <= 1:
        raise SettingError(f"alpha must be from 0 to 1, not {alpha}")
    if not 0 <= smoothing <= 1:
        raise SettingError(f"label smoothing must be from 0 to 1, not {smoothing}")
    if method not in get_args(Method):
        raise SettingError(f"{method!r} is no method: choose from {', '.join(get_args(Method))}")
