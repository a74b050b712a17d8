"""The routes. Each module registers its own, and is a section of the docs."""
