"""Read what would be seen on the pack, from a PDF or an image (docs/artwork.md)."""
