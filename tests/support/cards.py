"""Operate an exercise card's editor in Playwright, as a reader does."""

import zipfile

from kmlearn import course

CHECK_TIMEOUT_MS = 300_000  # Python must start and run on a loaded machine.
READ_EDITOR = """(textbox) =>
    textbox.value ?? [...textbox.children].map((line) => line.textContent).join("\\n")"""


class Card:
    """Open the card of exercise `name` in `page`."""

    def __init__(self, page, site_url, name):
        url = site_url + course.load_exercise(name).chapter.path
        if page.url != url:
            page.goto(url)
        self.page = page
        self.element = page.locator(f"[data-exercise={name}]")
        self.textbox = self.element.get_by_role("textbox")
        self.result = self.element.locator(".km-result")

    @property
    def text(self):
        self.textbox.scroll_into_view_if_needed()
        return self.textbox.evaluate(READ_EDITOR)

    @property
    def status(self):
        return self.element.get_attribute("data-status")

    def focus_editor(self):
        self.textbox.focus()
        self.element.locator(".cm-focused").wait_for()

    def replace_text(self, text):
        self.focus_editor()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def click_button(self, label):
        self.element.get_by_role("button", name=label).click()

    def check_answer(self, source):
        self.replace_text(source)
        self.click_button("Check")
        return self.wait_for_verdict()

    def wait_for_verdict(self):
        self.element.locator(".km-result[data-stage=final]").wait_for(timeout=CHECK_TIMEOUT_MS)
        return {
            "status": self.status,
            "mistake": self.element.get_attribute("data-mistake") or None,
            "body": "".join(self.result.locator("pre").all_text_contents()),
        }


def download_work(page, directory):
    """Save the download as `directory`/student.zip, extract it, and return its exercises."""
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my work").first.click()
    download.value.save_as(directory / "student.zip")
    with zipfile.ZipFile(directory / "student.zip") as archive:
        archive.extractall(directory)
    return directory / "exercises"


def load_work(page, *paths):
    """Press "Load my work" in `page`, and choose the files at `paths`."""
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load my work", exact=True).first.click()
    chooser.value.set_files(paths)
