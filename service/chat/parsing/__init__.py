"""Reading a line of chat as a command. It knows no command, and calls no route."""
