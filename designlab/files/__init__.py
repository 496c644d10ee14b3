"""The formats in which games are stored: JSON, PGN, spreadsheets and Python."""
