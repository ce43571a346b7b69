"""Students' cells are shown, and nothing in them acts."""

import base64

import nbformat
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from nbconvert import HTMLExporter

from lecture_tools.material import material_root
from lecture_tools.teaching.reports.rendering import cells, markdown

PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="  # noqa: E501
ADDRESS = f"data:image/png;base64,{PNG}"


def soup(html):
    return BeautifulSoup(html, "html.parser")


def outputs(*each):
    return [{"cell_type": "code", "source": "", "outputs": list(each)}]


def as_output(html):
    return cells(outputs({"data": {"text/html": html}}))


def test_an_essay_keeps_its_marks_tables_and_formulas():
    page = soup(markdown("**No**: $F_2$ costs $5, not $10.\n\n|a|b|\n|-|-|\n|1|2|\n\n$$\\frac12$$"))
    assert page.strong.text == "No" and "costs $5, not $10." in page.text
    assert [part.text for part in page.msub] == ["F", "2"]
    assert [cell.text for cell in page("td")] == ["1", "2"]
    assert page.mfrac.find_parent("math")["display"] == "block"


@pytest.mark.parametrize("text", ["x<y and y>z", "a <list> of R&D", "<script>f()</script>"])
def test_what_only_looks_like_html_stays_in_an_essay(text):
    assert soup(markdown(text)).text.strip() == text


@pytest.mark.parametrize("tex", [r"\frac{1}{2}\left(", r"\def\a{\a\a}\a", "x^2^3"])
def test_a_formula_that_can_not_be_set_is_shown_as_typed(tex):
    assert soup(markdown(f"${tex}$")).code.text == tex


@pytest.mark.parametrize("render", [markdown, as_output])
@pytest.mark.parametrize("text", ["so $ x^2 $ it is", "so\n$$\nx^2\n$$\nit is"])
def test_formulas_may_be_spaced_as_jupyter_allows(render, text):
    assert soup(render(text)).msup.text == "x2"


def test_links_become_text():
    page = soup(markdown("[lesson 11](../notebooks/11.ipynb), [a paper](https://example.org/a)"))
    assert not page.a and page.text.strip() == "lesson 11, a paper (https://example.org/a)"


@pytest.mark.parametrize("render", [markdown, as_output])
@pytest.mark.parametrize(
    "html",
    [
        "<script>f()</script><style>body{display:none}</style><link rel=stylesheet href=a.css>",
        "<img src=a.png onerror=f()><img src='data:text/html,x' srcset=a.png>",
        "<p onclick=f() style='position:fixed' id=next class=points>x</p>",
        "<form action=a><input autofocus><button>x</button></form><a href='javascript:f()'>x</a>",
        "<iframe src=a></iframe><object data=a></object><video poster=a></video><base href=a>",
        "<svg onload=f()><image href='a.png'/></svg><meta http-equiv=refresh content=0>",
        r"$\href{javascript:f()}{x} \text{<img src=a onerror=f()>} \style{position:fixed}{x}$",
        "</article></div><plaintext><!--",
    ],
)
def test_nothing_acts_or_leaves_its_box(render, html):
    page = soup(f"{render(html)}<hr>")
    assert [tag.name for tag in page.children] == ["article", "hr"]
    for tag in page.article(True):
        assert tag.name in {"p", "code", "math", "mrow", "mi", "mtext", "mstyle"}
        assert set(tag.attrs) <= {"alttext", "display"}


def test_pictures_are_data():
    svg = '<svg xmlns="http://www.w3.org/2000/svg"><script>f()</script></svg>'
    essay = {
        "cell_type": "markdown",
        "source": f"![](attachment:my%20é.png) ![]({ADDRESS}) ![my tree](tree.png)",
        "attachments": {"my é.png": {"image/png": PNG}},
    }
    drawn = outputs({"data": {"image/png": [PNG]}}, {"data": {"image/svg+xml": svg}})
    page = soup(cells([essay, *drawn]))
    as_data = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    assert [image["src"] for image in page("img")] == [ADDRESS] * 3 + [as_data]
    assert "[A picture that is not shown: my tree]" in page.text


def test_code_and_what_it_printed():
    printed = {"output_type": "stream", "text": ["10%\r100%\n", "<b>done\r\n"]}
    error = {"output_type": "error", "traceback": ["line 1", "\x1b[0;31mKeyError\x1b[0m: 'a'"]}
    work = [{"cell_type": "code", "source": "a < b", "outputs": [printed, error]}]
    shown = [pre.text for pre in soup(cells(work))("pre")]
    assert shown == ["a < b", "100%\n<b>done", "line 1\nKeyError: 'a'"]


def test_an_exported_report_stays_readable():
    lesson = nbformat.read(material_root() / "notebooks" / "26_your_own_data.ipynb", 4)
    exported = HTMLExporter().from_notebook_node(lesson)[0]
    page, original = soup(as_output(exported)), soup(exported)
    assert [i["src"] for i in page("img")] == [i["src"].strip() for i in original("img")] != []
    assert [h.text for h in page("h2")] == [h.text.rstrip("¶") for h in original("h2")]
    assert [pre.text.strip() for pre in page("pre")] == [p.text.strip() for p in original("pre")]
    assert page.math and "jp-" not in page.text and "too long" not in page.text


@pytest.mark.parametrize(
    "work",
    [
        [{"cell_type": "code", "source": "x"}] * 100_000,
        [{"cell_type": "markdown", "source": "[" * 5_000_000}],
        outputs({"data": {"text/html": "<div>" * 1_000_000}}),
    ],
    ids=["cells", "markdown", "nesting"],
)
def test_what_is_too_long_is_cut_and_says_so(work):
    page = cells(work)
    assert len(page) < 600_000 and "too long to show whole" in page


def test_a_long_output_keeps_both_ends():
    page = cells(outputs({"text": f"first{'x' * 1_000_000}last"}))
    assert "first" in page and "last" in page and "990,009 characters are left out" in page


@pytest.mark.parametrize(
    "text", ["$$a\n\n" * 15_000, "|a" * 200 + "\n" + "|-" * 200 + "\na" * 999], ids=["$$", "table"]
)
def test_markdown_that_would_take_long_is_shown_as_typed(text):
    assert soup(cells([{"cell_type": "markdown", "source": text}])).pre.text == text.strip()


KEYS = ["source", "outputs", "attachments", "data", "metadata", "text", "traceback", "width"]
KEYS += ["cell_type", "output_type", "text/html", "text/latex", "image/png", "image/svg+xml"]
TEXTS = st.sampled_from(["markdown", "error", "\ud800", "<![x]>", "<a b='", "$", f"&#{'9' * 5000}"])
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(VALUES, st.sampled_from(KEYS))
def test_any_value_may_have_any_shape(value, key):
    work = [value, {"cell_type": "markdown", key: value}]
    work += outputs(value, {key: value}, {"data": {key: value}}, {"text": "the end"})
    assert cells(work).encode().endswith(b"the end</pre></article>")
