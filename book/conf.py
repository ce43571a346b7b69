"""Sphinx's settings. The site makes no request to any other host."""

project = html_title = "Can You Trust This Model?"
author = "the course's authors"
extensions = ["myst_nb", "sphinxcontrib.katex", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme = "sphinx_book_theme"
html_static_path = ["_static"]
html_css_files = ["book.css"]
html_show_copyright = False
html_theme_options = {"use_download_button": False, "navbar_persistent": []}

myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
nb_execution_mode = "off"  # the stored outputs are what the tests check
nb_ipywidgets_js: dict[str, str] = {}
katex_css_path = "katex/katex.min.css"

autodoc_member_order = "bysource"
autodoc_typehints = "none"
napoleon_use_ivar = True
