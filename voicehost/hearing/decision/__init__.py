"""Turns the evidence about an utterance into one probability for each thing that it may mean."""
