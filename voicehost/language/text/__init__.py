"""Text processing: spoken forms, numbers, likeness and phrase templates."""
