"""Chooses among the recognisers' hypotheses, and says whether the choice is doubtful."""
