"""Say what changed, and how much it matters. Both sides are quoted, and no new wording is ever proposed."""
