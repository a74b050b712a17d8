"""Chat cards: what they say, who gets which, and how each chat wants them written."""
