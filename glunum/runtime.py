"""Running a TFLite file, on LiteRT or tflite-runtime. Both use XNNPACK by default."""

import hashlib
import os
import threading
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from glunum.errors import ModelError
from glunum.model_card import ModelCard

SHIPPED = Path(__file__).parent / "models"


class Network:
    """Floats in and out, whatever the file's precision. Safe to call from several threads."""

    def __init__(self, content: bytes, threads: int = 1) -> None:
        package = "ai_edge_litert" if find_spec("ai_edge_litert") else "tflite_runtime"
        runtime = import_module(f"{package}.interpreter")
        self._interpreter: Any = runtime.Interpreter(model_content=content, num_threads=threads)
        (self._input,) = self._interpreter.get_input_details()
        (self._output,) = self._interpreter.get_output_details()
        self._shape: tuple[int, ...] = ()
        self._lock = threading.Lock()

    def __call__(self, picture: np.ndarray) -> np.ndarray:
        """The output for one prepared 8-bit picture."""
        batch = self._levels()[picture][None, :, :, None]
        with self._lock:
            if batch.shape != self._shape:
                self._interpreter.resize_tensor_input(self._input["index"], batch.shape)
                self._interpreter.allocate_tensors()
                self._shape = batch.shape
            self._interpreter.set_tensor(self._input["index"], batch)
            self._interpreter.invoke()
            output = self._interpreter.get_tensor(self._output["index"])[0]
        scale, zero = self._output["quantization"]
        return np.asarray((output.astype(np.float32) - zero) * scale if scale else output)

    def warm_up(self) -> None:
        """The runtime sets itself up, and announces XNNPACK, on its first picture."""
        self(
            np.zeros(
                [32 if side < 0 else side for side in self._input["shape_signature"][1:3]], np.uint8
            )
        )

    def _levels(self) -> np.ndarray:
        levels = np.arange(256, dtype=np.float32) / 255
        scale, zero = self._input["quantization"]
        if not scale:
            return levels
        return np.asarray(np.clip(np.round(levels / scale + zero), -128, 127), np.int8)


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


def model_for(reads: str, choice: ModelChoice, threads: int = 1) -> Model:
    """The chosen model, or else the shipped one, that reads a "symbol", "line" or "page"."""
    if threads < 1:
        raise ModelError(f"a model needs at least one thread, not {threads}")
    model = load_model(SHIPPED / reads if choice is None else choice, threads)
    if model.card.reads != reads:
        raise ModelError(f"the model {model.card.name} reads a {model.card.reads}, not a {reads}")
    return model
