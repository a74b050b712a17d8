"""The core of Astrogate: rules, campaigns and their store, with no web or queue framework."""

__version__ = "0.3.0"
