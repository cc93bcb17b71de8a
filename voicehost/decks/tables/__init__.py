"""Turns a table of text into cards, whatever format it came from."""
