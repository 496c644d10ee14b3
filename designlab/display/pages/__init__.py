"""The page that each kind of result shows in a notebook."""
