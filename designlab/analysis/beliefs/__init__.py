"""What a seat can infer about what it cannot see."""
