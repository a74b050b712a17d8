"""Notes on places and ships, tables, and rolls in text."""
