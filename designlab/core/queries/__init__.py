"""Questions about many places at once, which rules ask through `pos`."""
