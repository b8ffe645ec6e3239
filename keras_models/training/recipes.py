"""Every training run that the project reports, as data."""

from dataclasses import dataclass, replace
from typing import Literal

from glunum.errors import GlunumError
from keras_models.training.settings import Method, check_distillation


@dataclass(frozen=True)
class Recipe:
    name: str
    network: str
    data: str
    steps: int
    batch_size: int = 128
    optimiser: Literal["muon", "adam", "sgd", "momentum", "nesterov"] = "muon"
    learning_rate: float = 5e-3
    schedule: Literal["cosine", "tenths", "hundreds", "constant"] = "cosine"
    weight_decay: float = 0.05
    l2: float = 0.0
    label_smoothing: float = 0.0
    norm_momentum: float = 0.9  # PyTorch's, as in the paper. Keras's 0.99 lags in a short run.
    frozen_norms: bool = False  # batch norm keeps the statistics that it starts with
    keep_probability: float | None = None  # of every dropout layer, in place of its own
    kept_from_start: float = (
        0.0  # the share of --start-from's weights that is averaged in at the end
    )
    uses: int = 1  # how often a batch is learnt from, on average
    check_every: int | None = None  # steps between the points of the curves
    folder: str = ""  # the user's own data, for the kinds that take it
    classes: str = ""
    seed: int = 0
    teacher: "Recipe | None" = None
    temperature: float = 1.0
    alpha: float = 0.0
    distillation: Method = "hinton"

    def __post_init__(self) -> None:
        check_distillation(self.temperature, self.alpha, self.label_smoothing, self.distillation)
        if self.steps < 1:
            raise GlunumError(f"a run needs at least one step, not {self.steps}")

    def alone(self) -> "Recipe":
        """The same student without a teacher."""
        return replace(self, name=f"{self.name}-alone", teacher=None, temperature=1.0, alpha=0.0)

    def with_steps(self, steps: int) -> "Recipe":
        return replace(self, steps=steps, teacher=self.teacher and self.teacher.with_steps(steps))


_THIRTY_EPOCHS = 30 * 1_070_000 // 128

_RESNET101_PAPER = Recipe(
    "resnet101-paper", "resnet101", "overlapped-paper", _THIRTY_EPOCHS,
    optimiser="nesterov", learning_rate=0.1, schedule="tenths", weight_decay=0, l2=5e-4,
)  # fmt: skip
_GLUNUMNET_PAPER = Recipe(
    "glunumnet-paper", "glunumnet_paper", "overlapped-paper", _THIRTY_EPOCHS,
    optimiser="adam", learning_rate=1e-3, schedule="constant", weight_decay=0,
    label_smoothing=0.1, teacher=_RESNET101_PAPER, temperature=10.0, alpha=0.95,
)  # fmt: skip

# The paper's recipe with its schedule scaled down.
_RESNET101_SHORT = replace(_RESNET101_PAPER, name="resnet101-short", steps=8000, check_every=1000)
_GLUNUMNET_SHORT = replace(
    _GLUNUMNET_PAPER, name="glunumnet-short", steps=4000, check_every=500, teacher=_RESNET101_SHORT
)

_TEACHER_TUNED = Recipe("teacher-tuned", "small_teacher", "overlapped-tuned", 6000)
_GLUNUMNET_TUNED = Recipe(
    "glunumnet-tuned", "glunumnet_tuned", "overlapped-tuned", 6000,
    teacher=_TEACHER_TUNED, temperature=2.0, alpha=0.5,
)  # fmt: skip

# A "polished" recipe is a second stage: give it the first stage's run as --start-from.
_GLUNUMNET_POLISHED = replace(
    _GLUNUMNET_TUNED, name="glunumnet-polished", steps=5000, learning_rate=2e-3, seed=1
)

_GLUNUMNET_DECOUPLED = replace(
    _GLUNUMNET_POLISHED, name="glunumnet-decoupled", steps=4500, learning_rate=8e-4, seed=2,
    distillation="decoupled", temperature=5.0, check_every=1000,
)  # fmt: skip

# These four are sized for a GPU.
_TEACHER_WIDE = Recipe(
    "teacher-wide", "wide_teacher", "overlapped-tuned", 8000,
    batch_size=512, learning_rate=3e-3, uses=3, check_every=2000,
)  # fmt: skip

_GLUNUMNET_FINAL = replace(
    _GLUNUMNET_TUNED, name="glunumnet-final", steps=16_000, batch_size=512, learning_rate=3e-3,
    weight_decay=0.02, uses=4, seed=3, check_every=2000, teacher=_TEACHER_WIDE, alpha=0.9,
)  # fmt: skip

_READER_LONG = Recipe(
    "reader-long", "deep_reader", "lines-few-widths", 16_000,
    batch_size=512, learning_rate=3e-3, norm_momentum=0.99, uses=4, seed=5, check_every=2000,
)  # fmt: skip
_DETECTOR_DEEP = Recipe(
    "detector-deep", "detector", "pages", 8000,
    batch_size=96, learning_rate=3e-3, norm_momentum=0.98, uses=4, seed=4, check_every=1000,
)  # fmt: skip

_READER = Recipe(
    "reader", "line_reader", "lines", 12_000,
    batch_size=32, learning_rate=3e-3, weight_decay=0.03, norm_momentum=0.99,
)  # fmt: skip
_DETECTOR = Recipe(
    "detector", "detector", "pages", 8000,
    batch_size=16, learning_rate=4e-3, weight_decay=0.03, norm_momentum=0.98, uses=3,
)  # fmt: skip

_READER_POLISHED = replace(
    _READER, name="reader-polished", steps=24_000, learning_rate=2e-3, seed=1
)
_READER_FINAL = replace(_READER, name="reader-final", steps=34_000, learning_rate=1.5e-3, seed=2)
_DETECTOR_POLISHED = replace(
    _DETECTOR, name="detector-polished", steps=12_000, learning_rate=2.5e-3, seed=1
)

# These go on from the runs above, with the wide alphabet and all the kinds of problem.
# A short run unlearns some real handwriting, which averaging with its start brings back.
_READER_WIDE = replace(
    _READER, name="reader-wide", steps=12_000, learning_rate=2e-3, seed=3, kept_from_start=0.5
)
_READER_WIDE_FINAL = replace(
    _READER, name="reader-wide-final", steps=12_000, batch_size=64, learning_rate=1.1e-3, seed=4,
    kept_from_start=0.2,
)  # fmt: skip
_READER_VARIED = replace(
    _READER_WIDE_FINAL, name="reader-varied", steps=7000, learning_rate=1.2e-3, seed=5,
    kept_from_start=0.25, check_every=500,
)  # fmt: skip
# A steady rate lets the first stage run for as long as there is time. The second lowers it.
_READER_DEEP = Recipe(
    "reader-deep", "deep_reader", "lines", 10_000, batch_size=96, learning_rate=2.2e-3,
    schedule="constant", norm_momentum=0.99, uses=2, seed=6, check_every=500,
)  # fmt: skip
_READER_DEEP_FINAL = replace(
    _READER_DEEP, name="reader-deep-final", steps=17_000, learning_rate=1.1e-3, schedule="cosine",
    uses=1, seed=7,
)  # fmt: skip
# A batch holds lines of one width, so its statistics are not those that reading uses.
_READER_SETTLED = replace(
    _READER_DEEP_FINAL, name="reader-settled", steps=1300, learning_rate=8e-5, weight_decay=0,
    frozen_norms=True, seed=8, check_every=260,
)  # fmt: skip
_DETECTOR_WIDE = replace(
    _DETECTOR, name="detector-wide", steps=10_000, batch_size=12, learning_rate=3e-3, seed=2
)
_DETECTOR_WIDE_FINAL = replace(
    _DETECTOR_WIDE, name="detector-wide-final", steps=6500, learning_rate=1.7e-3, seed=3
)
_DETECTOR_VARIED = replace(
    _DETECTOR_WIDE_FINAL, name="detector-varied", steps=6500, learning_rate=2e-3, seed=4, uses=2
)
_DETECTOR_VARIED_FINAL = replace(
    _DETECTOR_VARIED, name="detector-varied-final", steps=7000, learning_rate=1e-3, seed=5
)

FINE_TUNING = replace(_READER, name="fine-tuned", data="own-lines", learning_rate=1e-3)

_TEACHER_QUICK = replace(_TEACHER_TUNED, name="teacher-quick", steps=300, batch_size=64)
_GLUNUMNET_QUICK = replace(
    _GLUNUMNET_TUNED, name="glunumnet-quick", steps=300, batch_size=64, teacher=_TEACHER_QUICK
)

_INCEPTION_PAPER = Recipe(
    "inception-paper", "inception_paper", "mnist", 6000,
    batch_size=32, optimiser="adam", learning_rate=2e-3, weight_decay=0, keep_probability=0.2,
    norm_momentum=0.98,
)  # fmt: skip
_INCEPTION_TUNED = Recipe(
    "inception-tuned", "inception_tuned", "mnist-distorted", 12_000,
    learning_rate=4e-3, label_smoothing=0.1, norm_momentum=0.98,
)  # fmt: skip

_HWDB_PAPER = Recipe(
    "hwdb-paper", "hwdb_paper", "hwdb-paper", 7000,
    batch_size=100, optimiser="momentum", learning_rate=0.01, schedule="hundreds",
    weight_decay=0, l2=5e-4, check_every=500,
)  # fmt: skip
_HWDB_TUNED = Recipe(
    "hwdb-tuned", "hwdb_tuned", "hwdb-tuned", 2300,
    learning_rate=6e-3, label_smoothing=0.1, check_every=575,
)  # fmt: skip
_HWDB_DEEP = Recipe(
    "hwdb-deep", "hwdb_deep", "hwdb-distorted", 7000,
    weight_decay=0.1, label_smoothing=0.1, check_every=500,
)  # fmt: skip
# The two networks make different mistakes, so the deep one goes on with the other as its teacher.
_HWDB_POLISHED = replace(
    _HWDB_DEEP, name="hwdb-polished", data="hwdb-tuned", steps=1500, learning_rate=1.5e-3, seed=1,
    teacher=_HWDB_TUNED, temperature=2.0, alpha=0.5,
)  # fmt: skip

RECIPES = {
    recipe.name: recipe
    for recipe in (
        _RESNET101_PAPER, _GLUNUMNET_PAPER, _RESNET101_SHORT, _GLUNUMNET_SHORT,
        _TEACHER_WIDE, _GLUNUMNET_FINAL,
        _READER_LONG, _DETECTOR_DEEP,
        _TEACHER_TUNED, _GLUNUMNET_TUNED, _GLUNUMNET_TUNED.alone(),
        _TEACHER_QUICK, _GLUNUMNET_QUICK,
        _GLUNUMNET_POLISHED, _GLUNUMNET_DECOUPLED,
        _READER, _READER_POLISHED, _READER_FINAL, _DETECTOR, _DETECTOR_POLISHED,
        _READER_WIDE, _READER_WIDE_FINAL, _READER_VARIED,
        _READER_DEEP, _READER_DEEP_FINAL, _READER_SETTLED,
        _DETECTOR_WIDE, _DETECTOR_WIDE_FINAL, _DETECTOR_VARIED, _DETECTOR_VARIED_FINAL,
        _INCEPTION_PAPER, _INCEPTION_TUNED, _HWDB_PAPER, _HWDB_TUNED, _HWDB_DEEP, _HWDB_POLISHED,
    )
}  # fmt: skip
