"""Test that no draft is lost."""

import zipfile

import pytest

from kmlearn import course
from tests.support.cards import Card, download_work, load_work

pytestmark = [pytest.mark.browser, pytest.mark.release]

FILL_STORAGE = (
    "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
)
BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })"
DROP_STORAGE_EVENTS = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
RECORD_PERSISTENCE = "navigator.storage.persist = async () => (window.isPersistent = true)"


@pytest.fixture
def card(page, editor_site_url):
    page.context.route("**/worker.js", lambda route: route.abort())  # No test here needs Python.
    return Card(page, editor_site_url, "centroid")


def read_download(page, directory):
    exercises = download_work(page, directory)
    paths = filter(lambda path: path.is_file(), exercises.rglob("*"))
    return {path.relative_to(exercises).as_posix(): path.read_text("utf-8") for path in paths}


def store_values(page, values):
    page.evaluate("(values) => Object.assign(localStorage, values)", values)
    page.reload()


def write_zip(path, entries):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path


def test_a_draft_is_stored_persistently_under_its_name(page, card):
    page.evaluate(f"() => {{ {RECORD_PERSISTENCE} }}")
    card.replace_text("text = 'é <b>'")
    assert page.evaluate("window.isPersistent")
    page.reload()
    assert card.text == page.evaluate("localStorage['kmlearn:draft:centroid']") == "text = 'é <b>'"


def test_an_empty_draft_survives_a_reload(page, card):
    card.replace_text("x")
    page.keyboard.press("Backspace")
    page.reload()
    assert card.text == ""


def test_storage_without_the_checked_key_keeps_its_drafts_and_statuses(page, card, tmp_path):
    values = {
        "kmlearn:draft:centroid": "draft",
        "kmlearn:stub:centroid": "an older stub",
        "kmlearn:status:centroid": "passed",
        "kmlearn:earlier:centroid": '["replaced"]',
        "kmlearn:draft:retired": "other draft",
    }
    store_values(page, values)
    assert (card.text, card.status) == ("draft", "passed")
    assert "reworded" in card.element.get_by_role("alert").inner_text()
    assert card.element.locator(".stub").is_visible()
    assert read_download(page, tmp_path) == {
        "01_centroid.py": "draft",
        "backups/01_centroid.py.1.bak": "replaced",
        "retired.py": "other draft",
    }
    card.replace_text("edited")
    assert card.status == "todo"
    card.replace_text("draft")
    assert card.status == "passed"


def test_an_earlier_version_is_restored_only_by_its_button(page, card, tmp_path):
    for text in ["one", "two"]:
        card.replace_text(text)
        card.click_button("Reset")
    page.reload()
    assert "NotImplementedError" in card.text
    card.replace_text("three")
    for _ in range(2):
        card.element.get_by_role("combobox").press("ArrowDown")
    assert card.text == "three"
    assert card.element.locator(".km-version-preview pre").inner_text() == "one"
    card.click_button("Restore this version")
    assert card.text == "one"
    assert sorted(read_download(page, tmp_path).values()) == ["one", "one", "three", "two"]


def test_undo_does_not_discard_text_from_another_tab(page, card, editor_site_url):
    other_card = Card(page.context.new_page(), editor_site_url, "centroid")
    card.replace_text("first_tab")
    other_card.textbox.scroll_into_view_if_needed()
    other_card.replace_text("second_tab")
    card.textbox.get_by_text("second_tab").wait_for()
    card.focus_editor()
    for _ in range(3):
        page.keyboard.press("ControlOrMeta+z")
    assert card.text == other_card.text == "second_tab"


def test_a_suspended_tab_keeps_the_text_that_it_overwrites(page, card, editor_site_url, tmp_path):
    page.add_init_script(DROP_STORAGE_EVENTS)
    page.reload()
    card.focus_editor()
    Card(page.context.new_page(), editor_site_url, "centroid").replace_text("second tab")
    page.wait_for_function("localStorage['kmlearn:draft:centroid'] == 'second tab'")
    card.replace_text("first tab")
    assert sorted(read_download(page, tmp_path).values()) == ["first tab", "second tab"]


@pytest.mark.parametrize("script", [FILL_STORAGE, BLOCK_STORAGE], ids=["full", "blocked"])
def test_without_storage_there_is_a_warning_and_a_download(card, editor_site_url, tmp_path, script):
    page = card.page.context.new_page()  # The theme throws an error if the storage is blocked.
    page.add_init_script(script)
    card = Card(page, editor_site_url, "centroid")
    card.replace_text("draft")
    card.click_button("Reset")
    assert card.text == "draft"
    assert "not saving your work" in card.element.get_by_role("alert").inner_text()
    assert read_download(page, tmp_path)["01_centroid.py"] == "draft"
    with page.expect_event("dialog") as dialog:
        page.close(run_before_unload=True)
    assert dialog.value.type == "beforeunload"


def test_a_download_clears_the_reminder_and_restores_cleared_storage(page, card, tmp_path):
    reminder = card.element.get_by_text("has not been downloaded")
    assert reminder.count() == 0
    card.replace_text("old")
    card.click_button("Reset")
    card.replace_text("new = 'é'")
    assert reminder.is_visible()
    expected = read_download(page, tmp_path / "first")
    assert reminder.count() == 0

    page.evaluate("localStorage.clear()")
    page.reload()
    load_work(page, tmp_path / "first/student.zip")
    card.element.get_by_text("Loaded 1 exercise.").wait_for()
    assert card.text == "new = 'é'"
    assert read_download(page, tmp_path / "second") == expected


def test_loading_keeps_existing_drafts_and_ignores_other_entries(page, card, tmp_path):
    store_values(page, {"kmlearn:draft:centroid": "existing", "kmlearn:draft:assign": "work"})
    entries = {
        "week 2/exercises/01_centroid.py": "\ufeffloaded\r\ntext",
        "week 2/exercises/07_assign.py": course.render_stub("assign"),
        "__MACOSX/week 2/exercises/._01_centroid.py": b"\xff\x00",
        "week 2/video.mp4": bytes(2_000_000),
    }
    (tmp_path / "08_update (1).py").write_text("single file")
    load_work(page, write_zip(tmp_path / "work.ZIP", entries), tmp_path / "08_update (1).py")
    card.element.get_by_text("Loaded 2 exercises.").wait_for()
    files = read_download(page, tmp_path)
    assert files["01_centroid.py"] == card.text == "loaded\ntext"
    assert files["backups/01_centroid.py.1.bak"] == "existing"
    assert (files["07_assign.py"], files["08_update.py"]) == ("work", "single file")


def test_an_invalid_file_is_named_and_changes_nothing(page, card, tmp_path):
    card.replace_text("existing")
    (tmp_path / "text.zip").write_text("not a zip")
    valid = {"01_centroid.py": "loaded"}
    for path, expected_message in [
        (tmp_path / "text.zip", "text.zip cannot be read"),
        (write_zip(tmp_path / "a.zip", valid | {"07_assign.py": b"\xe9"}), "py is not UTF-8"),
        (write_zip(tmp_path / "b.zip", valid | {"07_assign.py": bytes(2**21)}), "larger than"),
        (write_zip(tmp_path / "c.zip", {"notes.txt": ""}), "No answer was loaded"),
    ]:
        load_work(page, path)
        card.element.get_by_text(expected_message).wait_for()
        assert card.text == "existing"
