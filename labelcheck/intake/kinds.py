"""What a file is, going by its name."""

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".docx")
OLD_SHEET_SUFFIXES = (".xls", ".doc")
ARTWORK_KINDS = {
    ".pdf": "PDF",
    ".ai": "PDF",
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".tif": "TIFF",
    ".tiff": "TIFF",
}
