"""Measures how well typed and spoken words are understood. docs/understanding.md has the method."""
