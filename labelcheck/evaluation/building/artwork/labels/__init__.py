"""Labels on which the arrangement carries meaning: tables, varieties, footnotes, barcodes and stepped sheets."""
