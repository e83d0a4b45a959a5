"""Spreadsheets and Word tables, read as they look on screen."""
