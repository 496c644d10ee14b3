"""The widgets. Each is a real ipywidget, drawn by the front end in `static/`."""
