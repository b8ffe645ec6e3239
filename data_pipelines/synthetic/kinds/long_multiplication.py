"""Setting a long multiplication, with its partial products."""

from data_pipelines.synthetic.kinds.column_sums import Column
from data_pipelines.synthetic.kinds.numbers import whole
from data_pipelines.synthetic.layout.working import Habits


def random_long_multiplication(habits: Habits, unanswered: float = 0.05) -> Column:
    rng = habits.style.rng
    length, count = rng.randint(2, 4), rng.choices((2, 3, 4, 5), (62, 26, 8, 4))[0]
    factors = [whole(rng, length), whole(rng, count)]
    if rng.chance(0.12):
        factors[0] = f"{factors[0][:-1]}{rng.choice('.,')}{factors[0][-1]}"
        if rng.chance(0.5):
            factors[1] = f"0{factors[0][-2]}{'0' * rng.randint(0, 2)}{factors[1]}"
    partials = [whole(rng, length + rng.chance(0.5)) for _ in range(count)]
    if rng.chance(unanswered):
        if habits.boxed_digits:
            return set_long_multiplication(habits, factors, ["⟨⟩" * (length + 1)] * count, "")
        return set_long_multiplication(habits, factors, [], "")
    total = whole(rng, length + count - rng.chance(0.4)) * rng.chance(0.95)
    return set_long_multiplication(habits, factors, partials, total)


def set_long_multiplication(
    habits: Habits, factors: list[str], partials: list[str], total: str
) -> Column:
    """`partials` lack their last zeros, which are written out or left as a shift."""
    style = habits.style
    column = Column(habits, factors, "×")
    zeros, added = style.rng.chance(0.5) and "⟨⟩" not in "".join(partials), style.rng.chance(0.4)
    if partials:
        column.rule_off()
    for at, partial in enumerate(partials):
        shift = at * (
            habits.pitch if habits.in_cells else max(habits.pitch, 0.8) * habits.answer_size
        )
        box = column.add_below(partial + "0" * at) if zeros else column.add_below(partial, -shift)
        column.left = min(column.left, box.left)
    if partials and added:
        y = column.y - habits.answer_size / 2
        column.left = column.sign("+", style.answer, column.left - 0.3, y).left
    column.close(total)
    return column
