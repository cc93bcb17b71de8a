"""`voicehost doctor`: checks the set-up, and names the fix for each fault."""
