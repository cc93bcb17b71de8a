"""Text processing: spoken forms, numbers, fuzzy matching and phrase templates."""
