"""Playing a playtest's games, in the kernel or on workers."""
