"""Real Chromium with a killed server, a cut connection, other tabs, devices and sites."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from urllib.parse import urlsplit

from playwright.sync_api import expect

PIECE = 2_000_000


def test_an_open_tab_outlives_a_killed_server_and_a_cleared_cookie_loses_nothing(
    visit, serving, files, tmp_path
):
    with serving(data=tmp_path) as (process, url):
        tab = visit(url)
        tab.pick("Choose files", {"Ann.png": files.page("3 + 5 = 8", "20 + 10 = 30")})
        tab.locator(".problems button").first.click()
        tab.ready("1 of 2")
        tab.keyboard.press("w")
        expect(tab.locator(".result")).to_have_text("1 of 2 right")
        process.kill()
    tab.ready("1 of 2")
    tab.keyboard.press("b")
    expect(tab.locator(".check .message")).to_contain_text("glunum is not answering")
    expect(tab.locator(".offline")).to_be_attached()
    tab.keyboard.press("Escape")
    with serving(data=tmp_path, port=urlsplit(url).port) as (process, _):
        expect(tab.locator(".offline")).to_have_count(0)
        tab.pick("Take another photo", {"Ben.png": files.sum()})
        expect(tab.locator("h1")).to_have_text("Ben")
        tab.button("Previous page").click()
        expect(tab.locator(".problems .maths")).to_have_text(["3+5=8", "20+10=30"])
        expect(tab.locator(".result")).to_have_text("1 of 2 right")

        tab.context.clear_cookies()
        tab.look_again()
        expect(tab.locator("h1")).to_have_text("This is no longer here")
        tab.goto(f"{url}#/owner/guess")
        expect(tab.get_by_role("alert")).to_contain_text("not the server's link")
        tab.goto(next(line.strip() for line in process.stderr if "#/owner/" in line))
        tab.get_by_role("button", name="Quick marking").click()
        expect(tab.link("Quick marking")).to_contain_text("2 pages")


def test_a_cut_upload_carries_on_by_itself_or_when_it_is_chosen_again(visit, url, files, tmp_path):
    packed = tmp_path / "3a.zip"
    padding = {".padding": bytes(2 * PIECE)}
    packed.write_bytes(files.zip({"Ann.png": files.sum(), "Ben.png": files.sum(), **padding}))
    tab, sent = visit(url), []
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.open_assignment()

    def cut(route):
        sent.append(int(route.request.url.rpartition("/")[2]))
        is_cut = len(sent) == 1 or (sent[-1] > PIECE and not is_mended)
        route.abort() if is_cut else route.continue_()

    def choose(button):
        with tab.expect_file_chooser() as chooser:
            tab.button(button).click()
        chooser.value.set_files(packed)

    is_mended = False
    tab.route("**/api/uploads/**", cut)
    choose("Choose files")
    expect(tab.get_by_text("Sending: 99%")).to_be_visible()
    tab.reload()
    expect(tab.get_by_text("Only 99% of 3a.zip has arrived")).to_be_visible()
    is_mended = True
    choose("Choose again")
    expect(tab.locator(".stack option:checked")).to_have_text(["Ann", "Ben"])
    assert sent[:3] == [0, 0, PIECE] and set(sent[3:]) == {2 * PIECE}

    choose("Add pages")
    expect(tab.get_by_text("were here already")).to_be_visible()
    expect(tab.locator(".stack li")).to_have_count(2)


def test_clear_all_stops_an_upload(visit, url, files):
    tab, held = visit(url), []
    tab.open_assignment()
    tab.route("**/api/uploads/**", lambda route: held.append(route))
    tab.pick("Choose files", {"Ann.png": files.sum(), "Ben.png": files.sum()})
    expect(tab.get_by_text("Sending: 0%")).to_be_visible()
    tab.menu("More for this assignment", "Clear all")
    tab.confirm("Clear all")
    with tab.expect_response("**/api/uploads/**") as late:
        held[0].continue_()
    assert late.value.status == 404
    expect(tab.get_by_text("Add the pupils' pages")).to_be_visible()
    assert len(held) == 1 and not tab.api("GET", f"assignments/{tab.work}")["view"]["uploads"]


def test_two_tabs_agree(visit, url, files):
    one = visit(url)
    one.pick("Choose files", {"Ann.png": files.page("3 + 5 = 8", "20 + 10 = 30")})
    expect(one.locator(".result")).to_be_visible()
    two = visit(one.url, beside=one)
    for tab, at in ((one, 0), (two, 1)):
        tab.locator(".problems button").nth(at).click()
        tab.ready(f"{at + 1} of 2")
        tab.keyboard.press("w")
    for tab in (two, one):
        expect(tab.locator(".result")).to_have_text("0 of 2 right")
    one.keyboard.press("Escape")
    one.menu("More for Ann's page", "Delete this page")
    one.confirm("Delete")
    two.look_again()
    expect(two.locator(".check")).to_contain_text("This problem is no longer here")


def test_the_token_lets_a_device_in_and_the_link_shares_a_markbook(visit, serving, files):
    with serving("--lan") as (_, url):
        plain = url.partition("?")[0]
        assert "open the address" in visit(plain).content()
        laptop, phone = visit(url), visit(url, phone=True)
        laptop.pick("Choose files", {"Ann.png": files.sum()})
        expect(laptop.locator(".result")).to_be_visible()
        assert "token" not in laptop.url and phone.api("GET", "pages") == {"pages": []}

        laptop.link("Devices and privacy").click()
        laptop.button("Show the code and link").click()
        laptop.get_by_alt_text("A QR code").evaluate("image => image.decode()")
        link = urlsplit(laptop.get_by_label("This markbook's link").input_value())
        second = visit(f"{plain}?{link.query}#{link.fragment}", phone=True)
        expect(second.link("Quick marking")).to_contain_text("1 page")
        assert second.url == plain

        laptop.button("Make a new link").click()
        laptop.confirm("Make a new link")
        assert second.api("GET", "pages") == {"pages": []} != laptop.api("GET", "pages")


def test_another_sites_page_can_neither_see_nor_add_pages(visit, url, files, tmp_path):
    tab = visit(url)
    tab.pick("Choose files", {"Ann.png": files.sum()})
    picture = tab.locator(".board img").evaluate("image => image.src")
    (tmp_path / "index.html").write_text("<p>Another site")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        tab.goto(f"http://127.0.0.1:{other.server_port}/")
        shown = tab.evaluate(
            """async ([url, src]) => {
                const sent = { method: "POST", body: "x", mode: "no-cors", credentials: "include" };
                await fetch(url + "api/pages", sent).catch(() => {});
                return Object.assign(new Image(), { src }).decode().then(() => true, () => false);
            }""",
            [url, picture],
        )
        tab.goto(url)
        assert len(tab.api("GET", "pages")["pages"]) == 1
        tab.context.close()
        other.shutdown()
    assert not shown
