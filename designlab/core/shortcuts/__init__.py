"""Work that the engine may skip, where the rules promise that it can."""
