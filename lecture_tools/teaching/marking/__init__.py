"""`lecture mark`: a page in JupyterLab on which people mark what no check can."""
