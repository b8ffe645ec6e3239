"""The papers' comparisons, as data: recipes that differ in one thing."""

from dataclasses import dataclass, replace
from typing import Any

from keras_models.training.recipes import RECIPES, Recipe


@dataclass(frozen=True)
class Study:
    name: str
    variants: dict[str, Recipe]
    least_steps: int  # a shorter run says nothing, and is not scored on the test set

    @property
    def has_teacher(self) -> bool:
        return any(recipe.teacher for recipe in self.variants.values())


def _variant(base: str | Recipe, name: str, **changes: Any) -> Recipe:
    return replace(RECIPES[base] if isinstance(base, str) else base, name=name, **changes)


_LENET_A = Recipe(
    "lenet-a", "lenet5", "mnist", 1000,
    batch_size=100, optimiser="sgd", learning_rate=0.01, schedule="constant", weight_decay=0,
    check_every=50,
)  # fmt: skip

DEEP = {
    "ResNet101": "resnet101",
    "ResNet152": "resnet152",
    "VGG16": "stock_vgg16",
    "VGG19": "stock_vgg19",
}
LIGHT = {
    "InceptionV3": "stock_inception_v3",
    "NASNet": "stock_nasnet",
    "MobileNet": "stock_mobilenet",
    "ResNet18": "resnet18",
    "GluNumNet": "glunumnet_paper",
}
_BASELINE = _variant("resnet101-paper", "baseline", learning_rate=0.01, check_every=500)
_LEAST_STEPS = 1500  # it shows only how fast a network starts to learn
# Short enough for a CPU to repeat many times.
_TAUGHT = _variant("glunumnet-tuned", "taught", steps=600, check_every=300)
_ALONE = _variant(_TAUGHT.alone(), "untaught")


def _baselines(networks: dict[str, str], base: str | Recipe, **changes: Any) -> dict[str, Recipe]:
    ending = "-taught" if changes else ""
    return {
        label: _variant(base, f"baseline-{label.lower()}{ending}", network=network, **changes)
        for label, network in networks.items()
    }


def _taught(temperature: float, alpha: float, method: str = "hinton") -> Recipe:
    name = f"taught-{method}-t{temperature:g}-a{alpha:g}"
    return _variant(_TAUGHT, name, temperature=temperature, alpha=alpha, distillation=method)


_ALL = (
    Study("optimisers", {
        "A: SGD": _LENET_A,
        "B: momentum": _variant(_LENET_A, "lenet-b", optimiser="momentum"),
        "C: SGD, batch norm": _variant(_LENET_A, "lenet-c", network="lenet5_normalised"),
        "D: momentum, batch norm": _variant(
            _LENET_A, "lenet-d", network="lenet5_normalised", optimiser="momentum"
        ),
    }, 1000),
    Study("digit-networks", {
        "LeNet-5": _variant("inception-paper", "lenet5", network="lenet5"),
        "plain Inception": _variant(
            "inception-paper", "inception-plain", network="inception_plain"
        ),
        "improved Inception": RECIPES["inception-paper"],
    }, 3000),
    Study("keep-probability", {
        "keep 1.0": _variant("inception-paper", "inception-keep1", keep_probability=1.0),
        "keep 0.5": _variant("inception-paper", "inception-keep0.5", keep_probability=0.5),
        "keep 0.2": RECIPES["inception-paper"],
        "keep 0.1": _variant("inception-paper", "inception-keep0.1", keep_probability=0.1),
    }, 3000),
    Study("deep-baselines", _baselines(DEEP, _BASELINE), _LEAST_STEPS),
    Study("light-baselines", _baselines(LIGHT, _BASELINE), _LEAST_STEPS),
    Study("light-distilled", _baselines(LIGHT, "glunumnet-paper", temperature=2.0), _LEAST_STEPS),
    Study("ablations", {
        "tuned GluNumNet": _ALONE,
        "without scSE": _variant(_ALONE, "untaught-no-scse", network="glunumnet_without_scse"),
        "one branch": _variant(_ALONE, "untaught-one-branch", network="glunumnet_one_branch"),
        "with mirror flips": _variant(_ALONE, "untaught-mirrored", data="overlapped-mirrored"),
    }, 500),
    Study("temperature-alpha", {
        f"T {temperature:g}, α {alpha:g}": _taught(temperature, alpha)
        for temperature in (2, 5, 10) for alpha in (0.5, 0.95)
    }, 500),
    Study("distillation-methods", {
        "no teacher": _ALONE,
        "Hinton": _taught(2, 0.95),
        "standardised logits": _taught(2, 0.95, "standardised"),
        "decoupled": _taught(2, 0.95, "decoupled"),
    }, 500),
)  # fmt: skip

STUDIES = {study.name: study for study in _ALL}
