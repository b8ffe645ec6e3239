from hypothesis import given
from hypothesis import strategies as st

from glunum.kinds.neighbours import strips_of
from glunum.vision.strips import Strip

strips = st.builds(
    lambda angle, x, y, width, height: Strip(angle, x, y, x + width, y + height),
    st.floats(-0.5, 0.5),
    *[st.integers(0, 400)] * 2,
    st.integers(5, 300),
    st.integers(5, 60),
)


@given(st.lists(strips, max_size=12), strips, st.integers(0, 13), st.integers(0, 3))
def test_the_index_finds_what_a_search_of_all_would(others, strip, sideways, up_and_down):
    def overlap(other):
        there, area = other.seen_from(strip), strip.grown(sideways, up_and_down)
        across = min(there.right - area.left, area.right - there.left)
        return min(across, there.bottom - area.top, area.bottom - there.top)

    others = [other for other in others if abs(overlap(other)) > 1e-6]
    near = strips_of(others).near(strip, sideways, up_and_down)
    assert near == [other for other in others if overlap(other) > 0]
