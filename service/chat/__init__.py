"""The chat grammar: from what people type to the routes, and from their replies to cards."""
