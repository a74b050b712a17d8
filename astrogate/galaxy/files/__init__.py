"""Maps as game masters have them: spreadsheets, delimited text, JSON and GeoJSON."""
