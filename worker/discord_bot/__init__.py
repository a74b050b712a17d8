"""The Discord bot: a client of the chat API, with no rules and no commands of its own."""
