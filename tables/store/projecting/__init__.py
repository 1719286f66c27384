"""Turn records into read models. Appending and rebuilding both come through here."""
