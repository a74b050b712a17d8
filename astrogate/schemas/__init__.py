"""Requests and replies, written once for the API, the chat commands and the terminal."""
