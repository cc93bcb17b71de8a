"""`voicehost hear`: reports how the host would take a recording or a phrase."""
