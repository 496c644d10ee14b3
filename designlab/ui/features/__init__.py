"""The features of the widgets, each named as its folder in `widgets/src/`."""
