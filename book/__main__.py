"""python -m book OUT [REPOSITORY]: gather the pages in OUT/source, and build OUT/html."""

import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from urllib.parse import quote

import nbformat
from sphinx.cmd.build import build_main
from sphinxcontrib.katex import katex_version

from lecture_tools.notebooks import read_notebook, unpaired, write_notebook

ROOT = Path(__file__).parents[1]
MODULES = [
    "metrics",
    "curves",
    "costs",
    "resampling",
    "significance",
    "bias_variance",
    "trees",
    "datasets",
    "study",
    "plots",
    "plots.trees",
    "undefined",
]
MANUAL = [
    "learning",
    "library",
    "own-data",
    "reading-tables",
    "teaching",
    "releases",
    "submissions",
    "marks",
    "copying",
    "platforms",
    "authoring",
    "architecture",
    "benchmarks",
    "data",
]


def binder_link(repository: str, notebook: str) -> str:
    """The address that opens a notebook of any public git repository on Binder."""
    path = quote(f"lab/tree/{notebook}", safe="")
    return f"https://mybinder.org/v2/git/{quote(repository, safe='')}/HEAD?urlpath={path}"


def copy_notebook(file: Path, source: Path, repository: str) -> None:
    name, notebook = file.relative_to(ROOT).as_posix(), unpaired(read_notebook(file))
    where = f"[on Binder]({binder_link(repository, name)})" if repository else "in JupyterLab"
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if page := output.get("data", {}).get("text/html"):  # Sphinx mends no links in these
                output.data["text/html"] = page.replace('.ipynb">', '.html">')
            elif picture := output.get("metadata", {}).get("image/png"):
                image = {"alt": picture["alt"], "width": f"{picture['width']}px"}
                cell.metadata.mystnb = {"image": image}
    task = "Answer and check it" if file.parent.name == "exercises" else "Run and change its code"
    notebook.cells.insert(1, nbformat.v4.new_markdown_cell(f"*{task} {where}.*"))
    write_notebook(notebook, source / name)


def contents(caption: str, pages: list[str]) -> str:
    return "\n".join(["```{toctree}", f":caption: {caption}", ":maxdepth: 1", *pages, "```\n"])


def write_index(source: Path) -> None:
    """The front page, with the parts that lesson 00's map has."""
    start, *_ = sorted(ROOT.glob("notebooks/*.py"))
    course_map = re.findall(
        r"\*\*([IVX]+\. .*?)\*\*|\| \[.*?\]\((\w+)\.ipynb\)", start.read_text("utf-8")
    )
    parts: dict[str, list[str]] = {"Start": [f"notebooks/{start.stem}"]}
    for part, lesson in course_map:
        if part:
            parts[part] = []
        else:
            parts[list(parts)[-1]].append(f"notebooks/{lesson}")
    parts["Look up"] = ["docs/guide", "docs/glossary", "exercises/index", "reference"]
    parts["Manual"] = [f"docs/{page}" for page in MANUAL]
    introduction = (ROOT / "README.md").read_text("utf-8").split("\n\n")[:2]
    pages = {
        "index.md": [*introduction, *(contents(*part) for part in parts.items())],
        "exercises/index.md": [
            "# Exercises",
            contents("By lesson", sorted(file.stem for file in ROOT.glob("exercises/*.ipynb"))),
        ],
    }
    for name, paragraphs in pages.items():
        (source / name).write_text("\n\n".join(paragraphs), "utf-8")


def write_reference(source: Path) -> None:
    text = "The library\n===========\n"
    for module in MODULES:
        text += f"\n{module}\n{'-' * len(module)}\n\n.. automodule:: lecture_lib.{module}\n"
        text += "   :members:\n"
        if module == "trees":
            text += "   :inherited-members: BaseEstimator, ClassifierMixin, _MetadataRequester\n"
            text += "   :exclude-members: set_fit_request, set_score_request\n"
    (source / "reference.rst").write_text(text, "utf-8")


def fetch_katex(static: Path) -> None:
    """KaTeX's style sheet and fonts, in the version of the script that the extension ships."""
    if not (npm := shutil.which("npm")):
        sys.exit("The book needs npm, to fetch KaTeX's fonts.")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([npm, "pack", "--silent", f"katex@{katex_version}"], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            archive.extractall(folder, filter="data")
        package = Path(folder, "package")
        shutil.copytree(package / "dist" / "fonts", static / "katex" / "fonts")
        for name in ("dist/katex.min.css", "LICENSE"):
            shutil.copy(package / name, static / "katex")


def main(out: Path, repository: str = "") -> int:
    source = out / "source"
    for folder in (source, out / "html"):
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "docs", source / "docs")
    credits = Path("lecture_lib/datasets/tables/CREDITS.md")
    with (source / "docs" / "data.md").open("a", encoding="utf-8") as page:
        page.write("\n#" + (ROOT / credits).read_text("utf-8"))
    shutil.copy(ROOT / "book" / "conf.py", source)
    for file in [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("exercises/*.ipynb")]:
        copy_notebook(file, source, repository)
    write_index(source)
    write_reference(source)
    fetch_katex(source / "_static")
    shutil.copy(ROOT / "book" / "book.css", source / "_static")
    options = ["-q", "-W", "--keep-going", "-E", "-d", str(out / "doctrees")]
    return build_main([*options, str(source), str(out / "html")])


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), *sys.argv[2:]))
