"""Gathering the games that people played: files, folders, zips and spreadsheets."""
