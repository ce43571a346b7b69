"""Screenshots of built lessons in JupyterLab, for an author to look at.

python -m tests.support.screenshots OUT 11 12 [--pages]

Each explorer is shown at its start and with each control at both ends, in both themes side by
side, and then at a phone's width. With --pages, the whole lesson is shown too.
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

from lecture_tools.material import chosen
from tests.support import LESSONS
from tests.support.browser import open_lab

LAPTOP = {"width": 1280, "height": 720}
ROWS_A_SHEET = 3


def shot(locator):
    return Image.open(io.BytesIO(locator.screenshot()))


def save_sheet(rows, file):
    width, height = (8 + max(image.size[side] for row in rows for image in row) for side in (0, 1))
    sheet = Image.new("RGB", (width * len(rows[0]), height * len(rows)), "gray")
    for down, row in enumerate(rows):
        for across, image in enumerate(row):
            sheet.paste(image, (across * width, down * height))
    sheet.save(file)


def in_theme(lab, player, theme):
    lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
    player.inside.locator(f"html[style*={theme.lower()}]").wait_for()
    lab.page.locator("#jupyterlab-splash").wait_for(state="detached")
    return [shot(player.frame), *(shot(player.frame) for _ in player.sweep())]


def shoot(lab, lesson, out, with_pages):
    lab.page.set_viewport_size(LAPTOP)
    lab.open(f"notebooks/{lesson}.ipynb")
    for number, player in enumerate(lab.explorers()):
        name = f"{lesson[:2]}_{number}"
        dark = in_theme(lab, player, "Dark")
        rows = list(zip(in_theme(lab, player, "Light"), dark, strict=True))
        for top in range(0, len(rows), ROWS_A_SHEET):
            save_sheet(rows[top : top + ROWS_A_SHEET], out / f"{name}_{top // ROWS_A_SHEET}.png")
        print(name, "is {width:.0f} × {height:.0f} px".format(**player.frame.bounding_box()))
        lab.page.set_viewport_size(LAPTOP | {"height": 1800})
        player.frame.evaluate("el => { el.style.width = '358px' }")
        player.inside.locator("body.narrow").wait_for()
        shot(player.frame).save(out / f"{name}_phone.png")
        player.frame.evaluate("el => { el.style.width = '100%' }")
    if with_pages:
        scroller = lab.notebook.locator(".jp-WindowedPanel-outer")
        end = lab.notebook.locator(".jp-Cell").last.evaluate("el => el.offsetTop + el.offsetHeight")
        for page, top in enumerate(range(0, end, 1600)):
            scroller.evaluate("(el, top) => { el.scrollTop = top }", top)
            scroller.screenshot(path=out / f"{lesson[:2]}_page{page}.png")


if __name__ == "__main__":
    out, *names = (argument for argument in sys.argv[1:] if argument != "--pages")
    Path(out).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, open_lab(Path(folder)) as lab:
        for lesson in chosen(names, LESSONS):
            shoot(lab, lesson, Path(out), "--pages" in sys.argv)
