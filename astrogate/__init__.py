"""The core of Astrogate: rules, campaigns and their store, with no web or queue framework."""
