"""`voicehost doctor`: checks the set-up, and names the cure for each fault."""
