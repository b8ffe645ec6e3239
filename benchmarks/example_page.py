"""`python -m benchmarks.example_page`: draw the README's example page, and mark it."""

from pathlib import Path

import numpy as np
from PIL import Image

import glunum
from data_pipelines.synthetic.camera import photography
from data_pipelines.synthetic.camera.page_pictures import camera
from data_pipelines.synthetic.kinds.column_sums import Column
from data_pipelines.synthetic.layout.sheet import Sheet
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.layout.working import Habits
from data_pipelines.synthetic.pen.drawing import Rng, moved, rasterise
from glunum.alphabet import stacked

_LINES = (
    ("36+27={63}", "7×8={54}"),
    ("91-45={46}", "72÷9={8}"),
    ("2.5×4={10}", "15+{7}=23"),
    ("(6+3)×5={45}", "48+19={}"),
    (f"{stacked('1', '5')}+{stacked('2', '5')}={{{stacked('3', '5')}}}", "23÷4={5…3}"),
)
_COLUMNS = ((["487", "256"], "+", "743"), (["602", "178"], "-", "534"))
_SHAPE, _UNIT, _SEED = (900, 1000), 26, 6


def example_page(seed: int = _SEED) -> Image.Image:
    rng = Rng(seed)
    style = Style(rng, "validation", by_hand=False, tidy=True)
    style.hand.neaten(only_origin="generated")
    style.frame, style.answer, style.answer_size = "", style.hand, 1.3
    sheet = Sheet(moved([style.question.write("Monday practice").mark], 0, -3.3, 1.3))
    for row, pair in enumerate(_LINES):
        for column, problem in enumerate(pair):
            sheet.add_line(style.set_problem(problem), 17 * column, 3.4 * row)
    for column, (operands, sign, answer) in enumerate(_COLUMNS):
        column_sum = Column(Habits(style), operands, sign)
        column_sum.close(answer)
        sheet.add(column_sum, 17 * column + 6, 18.5)
    view = np.diag([2, 2, 1]) @ camera(_SHAPE, _UNIT, -2, (0.02, -0.05))
    layers = rasterise(
        moved(sheet.marks, -15.5, -10), view, 2 * _UNIT, (2 * _SHAPE[0], 2 * _SHAPE[1])
    )
    ink = photography.inked(layers, 2, _UNIT, 0.6, rng)
    light = np.linspace(0.84, 1, _SHAPE[1]) * (1 + 0.006 * photography.noise(rng, _SHAPE, 0.6))
    return Image.fromarray(
        (((1 - 0.9 * ink) * light)[..., None] * (244, 240, 231)).astype(np.uint8)
    )


if __name__ == "__main__":
    docs = Path(__file__).parents[1] / "docs"
    example_page().save(docs / "example.jpg", quality=88)
    glunum.mark(docs / "example.jpg").draw().save(docs / "example-marked.jpg", quality=80)
