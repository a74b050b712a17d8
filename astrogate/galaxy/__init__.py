"""The map: systems, lanes, search and files."""
