"""Finding mistakes in a designer's rule, and saying what to write instead."""
