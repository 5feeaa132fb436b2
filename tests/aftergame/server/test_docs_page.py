from playwright.sync_api import expect, sync_playwright

from tests.support.programs import program


def test_the_api_docs_work_in_a_browser_with_no_internet(running):
    server, club = running
    chromium = program("chromium", "chromium-browser", "google-chrome")
    requested, errors = [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.on("request", lambda request: requested.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(server.url)
        page.get_by_role("button", name="Authorize").click()
        page.locator(".auth-container input").fill(club.director.token)
        page.locator(".auth-btn-wrapper .authorize").click()
        page.locator(".auth-btn-wrapper .btn-done").click()
        page.get_by_text("Read the caller").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"Director"', timeout=60_000)
    assert errors == []
    assert all(url.startswith((server.url, "data:")) for url in requested)
