"""What a given viewer may see of a record. Every channel goes through here."""
