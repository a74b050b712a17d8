"""Pure decisions: records, an order or a due timer, and dice in; changes and events out."""
