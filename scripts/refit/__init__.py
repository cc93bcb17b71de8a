"""Refits the coefficients in models/coefficients. docs/hearing.md has the method."""
