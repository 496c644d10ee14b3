"""How pieces move and attack, on any kind of board."""
