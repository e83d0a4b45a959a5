"""The rules: from a reader's readings to a result, the same way for every reader."""
