"""Text normalisation and language understanding."""
