"""Checking problems in real Chromium, with hasty fingers and dense pages."""

import pytest
from playwright.sync_api import expect

from data_pipelines.locations import data_root

LONG = "+".join(["123456"] * 14) + "=1728384"


@pytest.fixture
def queue(visit, url, files):
    """Gives a tab whose page has three problems to check, and a way to see their stored marks."""

    def open_queue(phone):
        tab = visit(url, phone)
        tab.pick("Choose files", {"Ann.png": files.page("3 + 5 = 8", "20 + 10 = 30", "6 + 2 = 8")})
        expect(tab.locator(".result")).to_be_visible()
        (page,) = tab.api("GET", "pages")["pages"]
        for number in range(3):
            text = {"text": LONG} if number == 1 else {}
            tab.api("PATCH", f"pages/{page['id']}/problems/{number}", verdict="unsure", **text)
        tab.reload()
        tab.button("Check 3").click()
        tab.ready("1 of 3")
        return tab

    return open_queue


def stored(tab, field="verdict"):
    return [problem[field] for problem in tab.api("GET", "pages")["pages"][0]["problems"]]


def test_a_second_tap_reaches_no_other_problem(queue):
    tab = queue(phone=True)
    controls = tab.locator(".check :is(.verdicts, footer, form) button")

    def places():
        return [control.bounding_box() for control in controls.all()]

    before = places()
    tab.button("Next").dblclick()
    tab.ready("2 of 3")
    assert places() == before and stored(tab) == ["unsure"] * 3
    numbers = tab.locator(".check .outcome .maths span")
    assert numbers.count() == 15 and tab.fits()
    pieces = "all => all.map((span) => [...span.getClientRects()].map((piece) => piece.right))"
    assert all(len(ends) == 1 and ends[0] < 375 for ends in numbers.evaluate_all(pieces))

    held = []
    tab.route("**/api/corrections", lambda route: held.append(route), times=1)
    tab.button("Right").tap()
    tab.wait_for_timeout(500)  # the save is slow, and longer than a double tap
    tab.button("Wrong").tap()
    tab.button("Next").tap()
    held[0].continue_()
    tab.ready("3 of 3")
    assert places() == before and stored(tab) == ["unsure", "right", "unsure"]

    tab.button("Undo", tab.locator(".check")).tap()
    tab.ready("2 of 3")
    assert stored(tab) == ["unsure"] * 3


def test_a_typed_reading_is_shown_and_kept_and_the_keys_go_on_working(queue):
    tab = queue(phone=False)
    outcome, message = tab.locator(".check .outcome"), tab.locator(".check .message")
    tab.keyboard.type("esix\n")
    expect(message).to_contain_text("'six' is not a digit")
    tab.ready("1 of 3")
    tab.get_by_label("What it says").fill("6")
    expect(outcome).to_contain_text("3+5=6 should be 8")
    tab.keyboard.press("Enter")
    expect(message).to_have_text("Saved 3+5=6 as wrong.")
    tab.ready("1 of 3")
    tab.keyboard.press("ArrowRight")
    tab.ready("2 of 3")
    tab.keyboard.type("e20+10=31")
    tab.button("Next").click()
    tab.ready("3 of 3")
    tab.keyboard.press("r")
    expect(tab.get_by_text("All checked")).to_be_visible()
    assert stored(tab, "text") == ["3+5=6", "20+10=31", "6+2=8"]
    tab.keyboard.press("Escape")
    expect(tab.locator(".result")).to_have_text("1 of 3 right")

    tab.locator(".problems button").first.press("Enter")
    tab.ready("1 of 3")
    tab.get_by_role("button", name="Back to glunum's own mark").press("Enter")
    expect(tab.locator(".result")).to_have_text("2 of 3 right")
    assert stored(tab, "corrected") == [False, True, True]

    tab.keyboard.press("Escape")
    tab.button("Add a problem").press("Enter")
    for key in ("ArrowDown", "Shift+ArrowRight", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator(".result")).to_contain_text("1 to check")


# For each problem that stands clear of the others: its badge is nearer to it than to any other, and
# a tap on its middle or its badge means it.
ASTRAY = """async () => {
    const { distance, layOut, nearest } = await import("./static/geometry.js");
    const { state } = await import("./static/state.js");
    const { problems, size } = state.view.pages[0].marks;
    const places = layOut(problems.map((problem) => problem.strip), size);
    const middles = places.map(({ band: [angle, left, top, right, bottom] }) => {
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        return [x * cos - y * sin, x * sin + y * cos];
    });
    return places.map(({ band, badge: { x, y } }, at) => {
        const others = problems.filter((_, other) => other !== at).map(({ strip }) => strip);
        const bands = places.map((place) => place.band).filter((other) => other !== band);
        return {
            middle: middles[at].map((edge, axis) => edge / size[axis]),
            isClear: others.every((strip) => distance(middles[at], strip) > 0),
            isOwn: bands.every((other) => distance([x, y], other) > distance([x, y], band)),
            isMeant: nearest([x, y], places, 1) === at && nearest(middles[at], places, 1) === at,
        };
    });
}"""


@pytest.mark.needs("pages")
@pytest.mark.parametrize("name", ["printed_03.jpg", "printed_05.jpg"])
def test_on_a_dense_page_each_badge_and_tap_is_its_own_problems(visit, url, name):
    tab = visit(url, phone=True)
    tab.pick("Take a photo", {name: (data_root() / "pages" / name).read_bytes()})
    board = tab.locator(".board")
    expect(board).to_be_visible()
    places = tab.evaluate(ASTRAY)
    clear = [at for at, place in enumerate(places) if place["isClear"]]
    assert len(clear) >= 12 and tab.fits()
    assert [at for at in clear if not (places[at]["isOwn"] and places[at]["isMeant"])] == []
    (x, y), box = places[clear[7]]["middle"], board.bounding_box()
    board.tap(position={"x": x * box["width"], "y": y * box["height"]})
    tab.ready(f"{clear[7] + 1} of {len(places)}")
