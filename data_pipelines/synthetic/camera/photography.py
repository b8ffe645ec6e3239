"""What paper, light and a camera do to ink."""

from functools import cache

import cv2
import numpy as np

from data_pipelines.synthetic.pen.drawing import Rng

_FIELD = 768


@cache
def _noise(sigma: float) -> np.ndarray:
    field: np.ndarray = np.random.default_rng(0).standard_normal((_FIELD, 2 * _FIELD), np.float32)
    field = cv2.GaussianBlur(field, (0, 0), sigma) if sigma else field
    return np.asarray(field / field.std())


def noise(rng: Rng, shape: tuple[int, ...], sigma: float = 0) -> np.ndarray:
    """Unit noise with grains of about `sigma` pixels, cut from a field that is made once."""
    field = _noise(sigma)
    if shape[0] >= field.shape[0] or shape[1] >= field.shape[1]:
        field = np.tile(field, (shape[0] // _FIELD + 1, shape[1] // _FIELD + 1))
    top, left = (rng.randrange(room - side) for room, side in zip(field.shape, shape, strict=True))
    return field[top : top + shape[0], left : left + shape[1]]


def security_pattern(rng: Rng, shape: tuple[int, ...], unit: float) -> np.ndarray:
    """The waves, screens and weaves behind the amount on a cheque, from 0 to 1."""
    y, x = (axis.astype(np.float32) for axis in np.ogrid[: shape[0], : shape[1]])
    waves: list[np.ndarray] = []
    wavy = rng.chance(0.5)
    for _ in range(rng.randint(1, 2) if wavy else 2):
        period = max(2.3, unit * (rng.uniform(0.13, 0.4) if wavy else rng.uniform(0.07, 0.22)))
        angle = rng.uniform(0, np.pi) if wavy else len(waves) * np.pi / 2 + rng.choice((0, 0.78))
        across = x * float(np.cos(angle)) + y * float(np.sin(angle))
        if wavy:
            across = across + unit * rng.uniform(0, 0.7) * np.sin(
                x * (rng.uniform(0.5, 2.5) / unit) + y / unit
            )
        waves.append(0.5 + 0.5 * np.cos(across * (2 * np.pi / period)))
    return np.asarray(np.maximum(waves[0], waves[-1]) ** 4 if wavy else waves[0] * waves[1])


def with_nib(pencil: np.ndarray, unit: float, rng: Rng) -> np.ndarray:
    """A worn point, or a hand that presses on its downstrokes, is broader one way than another."""
    reach = max(1, round(unit * rng.uniform(0.01, 0.03)))
    nib = np.zeros((2 * reach + 1, 2 * reach + 1), np.uint8)
    rise = rng.randint(-reach, reach)
    cv2.line(nib, (0, reach + rise), (2 * reach, reach - rise), (1,))
    return cv2.dilate(pencil, nib)


def inked(
    layers: tuple[np.ndarray, np.ndarray], shrink: int, unit: float, blur: float, rng: Rng
) -> np.ndarray:
    """Print and pencil, drawn `shrink` times too large, as one darkness from 0 to 1."""
    printed, pencil = (
        cv2.resize(layer, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA).astype(
            np.float32
        )
        for layer in layers
    )
    # Ink that the blur would wipe out would teach the reader to guess.
    peak = float(cv2.GaussianBlur(pencil, (0, 0), max(blur, 0.5)).max())
    pencil *= max(1, rng.uniform(62, 125) / max(peak, 1))
    if rng.chance(0.3):
        # Ink spreads, and phones darken what is nearly dark.
        spread = cv2.GaussianBlur(printed, (0, 0), 0.035 * unit) * rng.uniform(1.1, 1.7)
        printed = np.minimum(spread, printed.max())
    pressure = rng.uniform(0, 0.25) * noise(rng, pencil.shape, 2 if unit < 22 else 4)
    grain = rng.uniform(0, 0.3 if rng.chance(0.25) else 0.14) * noise(rng, pencil.shape, 0.6)
    pencil *= np.clip(1 + pressure + grain, 0.35, 1.6)
    return np.asarray(np.minimum(np.maximum(printed, pencil) / 255, 1))


def show_through(ink: np.ndarray, unit: float, rng: Rng) -> np.ndarray:
    """The back of the sheet, or a rubbed-out answer: the same ink, faint and elsewhere."""
    ghost = cv2.flip(ink, 1) if rng.chance(0.75) else ink
    ghost = np.roll(
        ghost, (round(rng.gauss(0, 0.6 * unit)), round(rng.uniform(1, 6) * unit)), (0, 1)
    )
    ghost = cv2.GaussianBlur(ghost, (0, 0), unit * rng.uniform(0.04, 0.11))
    return np.asarray(ghost * rng.triangular(0.04, 0.3, 0.12))


def photographed(ink: np.ndarray, unit: float, rng: Rng, blur: float) -> np.ndarray:
    """A grey picture. `unit` is a digit's height, and `blur` the lens's sigma, both in pixels."""
    shape = ink.shape
    corners = np.array([[rng.uniform(0.7, 1) for _ in range(3)] for _ in range(2)], np.float32)
    light = cv2.resize(corners, shape[::-1]) * rng.triangular(90, 290, 240)
    if rng.chance(0.15):
        y, x = np.ogrid[: shape[0], : shape[1]]
        angle = rng.gauss(0, 0.8)
        distance = (x - rng.uniform(0, shape[1])) * np.cos(angle) + (y - shape[0] / 2) * np.sin(
            angle
        )
        edge = np.tanh(distance / (rng.choice((-1, 1)) * unit * rng.log_uniform(0.1, 2)))
        light *= 1 - rng.uniform(0.1, 0.33) * (1 + edge)
    picture = light * (1 - ink * rng.uniform(0.7, 1) + rng.uniform(0, 0.012) * noise(rng, shape, 2))
    if blur > 0.3:
        stretch = rng.log_uniform(0.7, 1.4)
        picture = cv2.GaussianBlur(picture, (0, 0), blur * stretch, sigmaY=blur / stretch)
    if rng.chance(0.08):
        shake = np.zeros((5, 5), np.float32)
        dx, dy = (round(rng.uniform(-1, 1) * min(2, 0.1 * unit)) for _ in range(2))
        cv2.line(shake, (2 - dx, 2 - dy), (2 + dx, 2 + dy), (1,))
        picture = cv2.filter2D(picture, -1, shake / shake.sum())
    picture += rng.log_uniform(0.3, 3 if blur < 1 else 1.2) * noise(
        rng, shape, rng.choice((0, 0.6))
    )
    if rng.chance(0.3):
        # Phones sharpen, which leaves a bright halo.
        amount = rng.uniform(0.3, 1.2)
        picture = cv2.addWeighted(
            picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), 1.3), -amount, 0
        )
    grey = np.clip(picture, 0, 255).astype(np.uint8)
    if rng.chance(0.5):
        encoded = cv2.imencode(".jpg", grey, (cv2.IMWRITE_JPEG_QUALITY, rng.randint(55, 95)))[1]
        grey = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_GRAYSCALE))
    return grey


def scanned(ink: np.ndarray, rng: Rng) -> np.ndarray:
    """Black on pure white, as from a scanner app or a screen."""
    low = rng.uniform(0, 0.1)
    return np.asarray(255 * (1 - np.clip((ink - low) * rng.uniform(1.3, 4), 0, 1)), np.uint8)


def photocopied(ink: np.ndarray, rng: Rng) -> np.ndarray:
    """Black or white and nothing between, with ragged strokes."""
    ragged = ink * (1 + rng.uniform(0.05, 0.3) * noise(rng, ink.shape, 0.6))
    nearby = cv2.dilate(ink, np.ones((5, 5), np.uint8))
    black = ragged > np.maximum(rng.uniform(0.35, 0.6) * nearby, 0.06)
    return cv2.GaussianBlur(np.where(black, 0, 255).astype(np.uint8), (0, 0), rng.uniform(0.3, 0.7))


def rendered(ink: np.ndarray, rng: Rng) -> np.ndarray:
    """As a program draws it: no noise and no shadow, perhaps with thin strokes, perhaps scaled."""
    ink = ink ** rng.uniform(0.9, 1.55)
    if rng.chance(0.3):
        ink = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.35, 0.65))
    paper = 255 if rng.chance(0.8) else rng.uniform(190, 255)
    return np.asarray(paper * (1 - ink / max(float(ink.max()), 0.4)), np.uint8)
