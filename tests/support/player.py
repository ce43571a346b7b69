"""An explorer in a browser, be it in JupyterLab, in the book or on a page of its own."""

from playwright.sync_api import expect


def players(within, count=None):
    """Those on a page or in a part of it: `count` of them, or at least one."""
    frames = within.locator(".lecture-explorer iframe")
    expect(frames).to_have_count(max(frames.count(), 1) if count is None else count)
    return [Player(frame) for frame in frames.all()]


class Player:
    def __init__(self, frame):
        self.frame, self.inside = frame, frame.content_frame
        frame.evaluate("el => el.scrollIntoView({block: 'center', behavior: 'instant'})")
        self.picture = self.inside.locator(".picture")
        self.status = self.inside.get_by_role("status")
        self.notice = self.inside.locator(".notice")
        self.grips = self.inside.locator(".grip")
        expect(self.picture).to_be_visible()
        self.controls = self.inside.locator("input, select").all()

    def control(self, label):
        return self.inside.get_by_label(label, exact=True)

    def settle(self):
        """Wait for the frame that the controls ask for, and give it."""
        expect(self.picture).to_have_attribute("aria-busy", "false")
        return self.picture.inner_html()

    def sweep(self):
        """Move each control to both ends by keyboard, and back; yield its label at each end."""
        for control in self.controls:
            start = control.input_value()
            label, last = control.evaluate(
                "el => [el.labels[0].innerText, el.max ?? el.length - 1]"
            )
            for key, stop in {"Home": 0, "End": last}.items():
                control.press(key)
                self.settle()
                assert control.input_value() == str(stop), self.notice.text_content()
                yield label
            self.set(control, start)

    def set(self, control, stop):
        control.evaluate("(el, stop) => { el.value = stop; el.oninput() }", stop)

    def assert_moves(self):
        """Every control reaches both ends, and changes the picture."""
        first, pictures = self.settle(), {}
        for label in self.sweep():
            pictures.setdefault(label, {first}).add(self.settle())
        assert len(pictures) == len(self.controls) > 0
        assert not [label for label, seen in pictures.items() if len(seen) == 1]
        assert not self.notice.text_content()

    def drag(self, grip, right=0, down=0):
        mouse, box = self.frame.page.mouse, self.grips.nth(grip).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + right, y + down, steps=5)
        mouse.up()


def play(page, html, file):
    """Open an explorer's output as a file of its own."""
    file.write_text(f'<!doctype html><meta charset="utf-8"><body style="margin: 0">{html}', "utf-8")
    page.goto(file.as_uri())
    [player] = players(page)
    return player
