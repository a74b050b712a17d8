"""A whole campaign as one JSON file. Nothing here touches the store."""
