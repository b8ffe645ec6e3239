"""Running a TFLite file, on LiteRT or tflite-runtime. Both use XNNPACK by default."""

import hashlib
import os
from functools import cache, cached_property, lru_cache, partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from glunum.errors import ModelError
from glunum.vision.model_card import ModelCard

SHIPPED = Path(__file__).parents[1] / "models"


def runtime_package() -> str:
    return "ai_edge_litert" if find_spec("ai_edge_litert") else "tflite_runtime"


class _Interpreter:
    """For one thread at a time."""

    def __init__(self, content: bytes, threads: int) -> None:
        runtime = import_module(f"{runtime_package()}.interpreter")
        self._runtime: Any = runtime.Interpreter(model_content=content, num_threads=threads)
        (self.input,) = self._runtime.get_input_details()
        (self.output,) = self._runtime.get_output_details()
        self._shape: tuple[int, ...] = ()

    def run(self, batch: np.ndarray) -> np.ndarray:
        if batch.shape != self._shape:
            self._runtime.resize_tensor_input(self.input["index"], batch.shape)
            self._runtime.allocate_tensors()
            self._shape = batch.shape
        self._runtime.set_tensor(self.input["index"], batch)
        self._runtime.invoke()
        return np.asarray(self._runtime.get_tensor(self.output["index"]))


class Network:
    """Floats in and out, whatever the file's precision. Threads that call it run side by side."""

    def __init__(self, content: bytes, threads: int = 1) -> None:
        self._new = partial(_Interpreter, content, threads)
        first = self._new()
        self._idle = [first]
        self._input_shape = first.input["shape_signature"][1:]
        self._levels = _levels(*first.input["quantization"])
        scale, zero = first.output["quantization"]
        steps = np.arange(256, dtype=np.uint8).view(np.int8).astype(np.float32)
        self._values = (steps - zero) * scale if scale else None

    def __call__(self, picture: np.ndarray) -> np.ndarray:
        """The output for one prepared 8-bit picture."""
        interpreter = _taken(self._idle) or self._new()
        output = interpreter.run(np.atleast_3d(cv2.LUT(picture, self._levels))[None])[0]
        self._idle.append(interpreter)
        if self._values is None:
            return np.asarray(output)
        return cv2.LUT(output.view(np.uint8).reshape(1, -1), self._values).reshape(output.shape)

    def warm_up(self) -> None:
        """The runtime sets itself up, and announces XNNPACK, on its first picture."""
        self(np.zeros([32 if side < 0 else side for side in self._input_shape], np.uint8))


def _taken(interpreters: list[_Interpreter]) -> _Interpreter | None:
    try:
        return interpreters.pop()
    except IndexError:
        return None


def _levels(scale: float, zero: int) -> np.ndarray:
    """The network's input for each grey level."""
    levels = np.arange(256, dtype=np.float32) / 255
    return np.clip(np.round(levels / scale + zero), -128, 127).astype(np.int8) if scale else levels


class Model:
    """An exported model: `X.tflite` with `X.json` beside it, or a folder with `model.tflite`."""

    def __init__(self, path: str | os.PathLike[str], threads: int = 1) -> None:
        path = Path(path)
        path = path / "model.tflite" if path.is_dir() else path
        if path.suffix == ".json":
            path = path.with_suffix(".tflite")
        try:
            content = path.read_bytes()
        except OSError as error:
            raise ModelError(f"cannot read the model {path}: {error.strerror}") from error
        self.card = ModelCard.load(path.with_suffix(".json"))
        if hashlib.sha256(content).hexdigest() != self.card.sha256:
            raise ModelError(f"{path} is damaged: it does not match the checksum in its card")
        self.run = Network(content, threads)
        self._second, self._threads = path.with_name("second.tflite"), threads

    @cached_property
    def second(self) -> "Model":
        """For a second opinion: the `second.tflite` beside it, or else itself."""
        return Model(self._second, self._threads) if self._second.exists() else self


ModelChoice = Model | str | os.PathLike[str] | None


def load_model(model: Model | str | os.PathLike[str], threads: int = 1) -> Model:
    """Loaded once for each version of its file."""
    if isinstance(model, Model):
        return model
    path = Path(model).absolute()
    return _loaded(path, path.stat().st_mtime_ns if path.exists() else 0, threads)


@lru_cache(maxsize=8)
def _loaded(path: Path, _version: int, threads: int) -> Model:
    return Model(path, threads)


@cache
def _shipped(name: str, threads: int) -> Model:
    return Model(SHIPPED / name, threads)


def model_for(reads: str, choice: ModelChoice, threads: int = 1) -> Model:
    """The chosen model, or else the shipped one, that reads a "symbol", "line" or "page"."""
    if threads < 1:
        raise ModelError(f"a model needs at least one thread, not {threads}")
    model = _shipped(reads, threads) if choice is None else load_model(choice, threads)
    if model.card.reads != reads:
        raise ModelError(f"the model {model.card.name} reads a {model.card.reads}, not a {reads}")
    return model
