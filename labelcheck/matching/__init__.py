"""Find each approved line as a path through a page's plausible reading orders, without changing a character."""
