"""Notebooks as a static site, on which JupyterLite runs them in the visitor's browser."""
