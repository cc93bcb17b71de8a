"""Riddles, a tiny game that shows what adding one takes."""
