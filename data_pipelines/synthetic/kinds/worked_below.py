"""Setting a question in a line, with the pupil's column or long division under it or beside it."""

from data_pipelines.synthetic.kinds.column_sums import ColumnSums
from data_pipelines.synthetic.kinds.long_division import random_long_division
from data_pipelines.synthetic.kinds.long_multiplication import random_long_multiplication
from data_pipelines.synthetic.kinds.numbers import Numbers
from data_pipelines.synthetic.layout.sheet import Sheet
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.layout.working import Habits


class WorkedBelow:
    def __init__(self, style: Style) -> None:
        rng = style.rng
        self._style, self._numbers = style, Numbers(rng)
        self._habits = Habits(style.for_working())
        self._columns = ColumnSums(self._habits, 0.02)
        self._division = rng.choice(("bracket", "bracket", "upright"))
        self._size = rng.uniform(0.85, 1.1) if style.by_hand else rng.uniform(0.9, 1.5)
        self._beside = rng.chance(0.2)

    def problem(self) -> Sheet:
        style, rng, sheet = self._style, self._style.rng, Sheet()
        answer = self._numbers.number() * rng.chance(0.75)
        sheet.add_line(style.set_problem(f"{self._numbers.expression(2)}={{{answer}}}"), 0, 0)
        working: Sheet
        match rng.choices(("sum", "product", "division"), (60, 15, 25))[0]:
            case "sum":
                working = self._columns.problem()
            case "product":
                working = random_long_multiplication(self._habits, 0)
            case _:
                working = random_long_division(self._habits, self._division, 0)
        line, box = sheet.box, working.box.moved(0, 0, self._size)
        x, y = rng.uniform(-0.5, 2.5), line.bottom + rng.log_uniform(0.3, 2)
        if self._beside:
            x, y = line.right + rng.uniform(2.5, 5), rng.uniform(-2, 0)
        sheet.add(working, x - box.left, y - box.top, self._size)
        return sheet
