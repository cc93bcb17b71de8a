"""Recognises what players ask the host to do."""
