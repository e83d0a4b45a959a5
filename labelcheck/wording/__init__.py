"""What can be said about a piece of copy from its words alone."""
