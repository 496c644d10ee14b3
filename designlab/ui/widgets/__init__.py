"""The widgets that designers use. Each is a list of features."""
