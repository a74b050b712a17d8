"""The commands. Each module has one area's rows of the table, beside their handlers."""
