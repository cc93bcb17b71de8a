"""One reader for each file format. Each returns tables of text."""
