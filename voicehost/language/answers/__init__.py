"""Parses answers: options, free answers, names and numbers."""
