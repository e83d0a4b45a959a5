"""From users' files to packets."""
