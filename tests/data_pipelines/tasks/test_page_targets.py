import cv2
import numpy as np

from data_pipelines.synthetic.camera.page_pictures import camera
from data_pipelines.synthetic.layout.sheet import Box, Sheet, Spine
from data_pipelines.tasks.page_targets import page_targets
from glunum.vision import page_maps as maps

WINDOW = (192, 288)


def targets_of(*spines, unit=20, degrees=0):
    view = camera(WINDOW, unit, degrees, (0, 0))
    return page_targets(Sheet([], list(spines)), view, unit, np.radians(degrees), WINDOW)


def pieces(targets, channel):
    return cv2.connectedComponents(targets[..., channel].astype(np.uint8), connectivity=4)[0] - 1


def test_each_cell_of_a_line_points_to_its_centre_and_gives_its_height():
    targets = targets_of(Spine(maps.INLINE, [Box(-5, -0.6, 5, 0.6)]))
    rows, columns = np.nonzero(targets[..., maps.INLINE])
    cells = targets[rows, columns]
    np.testing.assert_allclose(
        np.exp(cells[:, maps.HEIGHT]) * maps.BEST_DIGIT_HEIGHT, 24, rtol=1e-4
    )
    np.testing.assert_allclose(
        (rows + 0.5) * maps.STRIDE + 24 * cells[:, maps.OFFSET], 96, atol=0.01
    )
    assert abs((np.ptp(columns) + 1) * maps.STRIDE - 200) <= 4


def test_a_small_tilted_fraction_keeps_its_rows_apart_from_its_line():
    rows = [Spine(maps.ROW, [Box(-1, y - 0.4, 1, y + 0.4)]) for y in (-0.6, 0.6)]
    targets = targets_of(*rows, Spine(maps.INLINE, [Box(-4, -1, 4, 1)]), unit=10, degrees=5)
    assert (pieces(targets, maps.INLINE), pieces(targets, maps.ROW)) == (1, 2)
    assert (targets[..., maps.INLINE] * targets[..., maps.ROW]).sum() <= 2


def test_prose_is_not_writing():
    targets = targets_of(Spine(maps.PROSE, [Box(-5, -0.6, 5, 0.6)]))
    assert targets[..., maps.PROSE].any() and not targets[..., maps.WRITING].any()


def test_the_gap_between_neighbours_counts_most_and_a_stub_at_the_edge_not_at_all():
    spans = ((-6, -0.5), (0.5, 4), (6, 14))
    weights = targets_of(*(Spine(maps.INLINE, [Box(a, -0.5, b, 0.5)]) for a, b in spans))[24, :, -1]
    assert weights[36] > weights[20] > weights[-1] == 0


def test_a_gap_that_leads_out_of_the_window_does_not_count():
    line = Spine(maps.INLINE, [Box(-6, -0.5, 0, 0.5), Box(9, -0.5, 12, 0.5)])
    weights = targets_of(line)[24, :, -1]
    assert weights[20] > 0 and not weights[42:].any()


def test_a_small_tilted_line_stays_whole_when_it_loses_its_outermost_cells():
    targets = targets_of(Spine(maps.INLINE, [Box(-8, -0.5, 8, 0.5)]), unit=14, degrees=3)
    targets[..., maps.INLINE] *= abs(targets[..., maps.OFFSET]) < 0.2
    assert pieces(targets, maps.INLINE) == 1
    assert abs(targets[..., maps.OFFSET]).max() > 0.25
