"""Imports, stores and deals cards."""
