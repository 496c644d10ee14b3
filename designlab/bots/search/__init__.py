"""The inner loops of the bots that look ahead."""
