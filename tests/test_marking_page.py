"""`lecture mark` in the real JupyterLab. Each test starts from the same three unmarked students."""

import base64
import io
import re
import shutil

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from lecture_tools.master import Master, role_of
from tests.support.course import lecture, read_grades, save
from tests.support.hand_tasks import WRITTEN, write_master
from tests.support.marking import marking, marking_server
from tests.support.term import term_of

ADA, BO, CY = NAMES = "Ada Lovelace", "Bo Diddley", "Cy Young"
ESSAY = "why_recall"


def answered(master, name):
    notebook = Master(master).exercise()
    essay, plot = (cell for cell in notebook.cells if role_of(cell)[0] == "answer")
    essay.source = f"<!-- Task: {ESSAY} -->\nI, {name}, think that a miss is *worse*."
    plot.source += "\nplot()"
    Image.new("RGB", (40, 30)).save(picture := io.BytesIO(), "png")
    data = {"image/png": base64.b64encode(picture.getvalue()).decode()}
    plot.outputs = [nbformat.v4.new_output("display_data", data)]
    return notebook


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("a cöurse")
    master = write_master(root)
    for name in NAMES:
        save(answered(master, name), root / "in" / f"{name}.ipynb")
    lecture("grade", root / "in", "--out", root / "out", "--solutions", root, "--no-sandbox")
    return root / "out"


@pytest.fixture(scope="module")
def running(browser, results, tmp_path_factory):
    with marking(browser, results, tmp_path_factory.mktemp("lab")) as marker:
        yield marker


@pytest.fixture
def marker(running, results):
    for name in ("decisions.csv", "records/marking.jsonl"):
        (results / name).unlink(missing_ok=True)
    shutil.rmtree(results / ".memory" / "markers", ignore_errors=True)
    running.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    reload(running)
    return running


def reload(marker):
    with marker.page.expect_event("framenavigated"):
        marker["mark"].evaluate("() => location.reload()")
    marker.wait()


def essay_marks(results):
    return {grade.person.name: grade.tasks[0].points for grade in term_of(results).grades}


def test_a_class_is_marked_by_keyboard_alone(marker, results):
    expect(marker.frame.frame_locator("#reference").locator("body")).to_contain_text(
        re.compile("Say why a screening test.*A missed tumour costs", re.S)
    )
    marker.press("ArrowRight", "b")
    marker.go_to(ESSAY, ADA)
    marker.press("Enter")
    expect(marker["problem"]).to_contain_text("There is no mark to save")
    marker.press("n", "ArrowRight", "ArrowRight")
    assert essay_marks(results) == {ADA: None, BO: None, CY: None}

    marker.press("1", "2", "3", "c", *"f0 n", "Shift+Enter", "z", "Enter")
    expect(marker["left"]).to_have_text("2 of 3 left")
    marker.press("3", "3")
    expect(marker["points"]).to_have_value("")
    marker.press("0", "Enter", "1", "p", *"2,5", "Enter")
    expect(marker["status"]).to_have_text(f"Saved {CY}: 2.5 of 3. This task is done.")
    marker.press("b")
    expect(marker["points"]).to_have_value("0")
    marker.press("f", "Enter")
    assert essay_marks(results) == {ADA: 2, BO: 3, CY: 2.5}
    assert term_of(results).grades[0].tasks[0].decision.comment == "f0 n\nz"

    marker.press(".")
    expect(marker.work.locator("img")).to_have_js_property("naturalWidth", 40)
    marker.mark("squares_plot", ADA, "1")  # a rubric of deductions
    marker.press("g")
    grades = read_grades(results)
    assert (grades[ADA]["points"], grades[BO]["status"]) == ("3.5", "to be marked")


def test_hidden_names_are_in_no_frame(marker):
    def everything():
        return " ".join(frame.content() for frame in marker.page.frames)

    marker.press("h", "1", "Enter")
    assert all(name in everything() for name in NAMES)
    marker.press("h")
    expect(marker.work).to_contain_text("I, [name], think")
    assert not any(word in everything() for word in ("Lovelace", "Diddley", "Young"))


def test_the_frame_alone_keeps_work_inert_and_passes_the_keys_on(marker):
    """The markup is put in past the cleaning, which has tests of its own."""
    own = f"{marker.server['url']}api/status"
    markup = f"""<img src="{own}" onerror="top.ran = true"><p style="background: url({own})">Hi"""
    answered = []
    marker.page.on("response", lambda response: answered.append(response.url))
    marker["work"].evaluate("(f, html) => { f.contentDocument.body.innerHTML = html }", markup)
    expect(marker.work.locator("img")).to_have_js_property("complete", True)
    marker.work.get_by_text("Hi").click()
    marker.press("1", "Enter")
    expect(marker["left"]).to_have_text("2 of 3 left")
    assert own not in answered and not marker.page.evaluate("window.ran")


def test_a_failed_save_keeps_what_was_entered(marker, results):
    marker.go_to(ESSAY, ADA)
    marker.press("1", "c", *"Good", "Escape")
    (results / "decisions.csv").write_text("student,exercise,points\nBo,2,many\n")
    marker.press("Enter")
    expect(marker["problem"]).to_contain_text("Not saved. decisions.csv, row 2: points must be")
    (results / "decisions.csv").unlink()
    marker.page.context.set_offline(True)
    marker.press("Enter")
    expect(marker["problem"]).to_contain_text("Not saved. The server does not answer")
    marker.page.context.set_offline(False)
    reload(marker)
    expect(marker["comment"]).to_have_value("Good")
    marker.press("Enter")
    assert essay_marks(results) == {ADA: 2, BO: None, CY: None}


def test_a_lost_mark_is_offered_again(marker, results):
    marker.mark(ESSAY, BO, "2", points=1.5, comment="Fine.")
    (results / "decisions.csv").write_text("student,exercise,extension\n")
    expect(marker["warnings"]).to_contain_text("Lost marks wait")
    marker.go_to(ESSAY, BO)
    expect(marker["comment"]).to_have_value("Fine.")
    marker.press("Enter")
    assert essay_marks(results)[BO] == 1.5


def test_every_handler_needs_a_login_and_the_xsrf_token(marker, browser):
    base = f"{marker.server['url']}marking/"
    actions = ("start", "overview", "paper", "save", "forget", "reports")
    with browser.new_context() as stranger:
        for name in ("index.html", "page.js", "inert.css"):
            assert "/login" in stranger.request.get(base + name).url
            assert marker.page.request.get(base + name).status == 403
        xsrf = next(cookie["value"] for cookie in stranger.cookies() if cookie["name"] == "_xsrf")
        for url in (f"{base}api/{action}" for action in actions):
            assert stranger.request.post(url, headers={"X-XSRFToken": xsrf}).status == 403
            assert marker.page.request.post(url).status == 403


def test_a_second_command_shares_the_folder_and_writes_the_reports(marker, results, tmp_path):
    with marking_server(results, tmp_path) as server:

        def kim(action, **details):
            """A marker with no page, since a second JupyterLab takes long to load."""
            url, login = f"{server['url']}marking/api/{action}", {"token": server["token"]}
            return marker.page.request.post(url, params=login, data=details).json()

        def kim_opens(task, piece_id=""):
            details = {"task": f"{WRITTEN}: {task}", "hidden": False, "tab": "Kim's"}
            return kim("overview", piece_id=piece_id, **details)["answers"]

        def kim_gives(answer, points):
            mark = {"points": points, "ticked": [], "comment": ""}
            details = {"piece_id": answer["id"], "version": answer["version"], "mark": mark}
            assert kim("save", marker="Kim", **details) is True

        marker.go_to(ESSAY, ADA)
        marker.press("1")
        ada, bo, _ = kim_opens(ESSAY)
        kim_gives(ada, "1")
        expect(marker["warnings"]).to_contain_text("Kim has marked this answer meanwhile: 1")
        expect(marker["left"]).to_have_text("2 of 3 left")
        marker.press("Enter")
        expect(marker["problem"]).to_contain_text("Not saved. Kim has marked")
        assert essay_marks(results)[ADA] == 1
        kim_opens(ESSAY, bo["id"])
        marker.press("Enter")
        expect(marker.work).to_contain_text(CY)
        kim_gives(kim_opens("squares_plot")[0], "2")
    assert read_grades(results)[ADA]["points"] == "4"
    assert "with 4 answers left to mark" in (tmp_path / "lab.log").read_text()
