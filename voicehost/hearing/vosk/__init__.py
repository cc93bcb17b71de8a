"""The streaming first pass: Vosk, with a grammar built for each prompt."""
