"""Small sheets and PDFs, drawn for one test each."""

import csv
import io

import pikepdf
from reportlab.graphics import renderPDF
from reportlab.graphics.barcode import createBarcodeDrawing
from reportlab.pdfgen.canvas import Canvas

from labelcheck import check, load_proof
from labelcheck.intake.artwork.pages import page_images
from labelcheck.intake.files import Upload
from tests.samples import findings

ALLERGENS = ("Allergen statement", "Contains: Milk, Wheat.")
NAME = ("Product name", "Oat Bar")


def sheet(*rows, header=("Element", "Copy")):
    csv.writer(text := io.StringIO()).writerows([header, *rows])
    return Upload("copy.csv", text.getvalue().encode())


def pdf(*pages, **options):
    """Each page is a function that draws on a canvas, or a list of (x, y, text)."""
    canvas = Canvas(stream := io.BytesIO(), pagesize=(260, 130), **options)
    for page in pages:
        canvas.setFont("Helvetica", 9)
        if callable(page):
            page(canvas)
        else:
            for x, y, text in page:
                canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return Upload("pack.pdf", stream.getvalue())


def picture(file, suffix="png", mode="RGB"):
    first, *rest = (image.convert(mode) for image in page_images(file))
    kind = {"png": "PNG", "jpg": "JPEG", "tif": "TIFF"}[suffix]
    first.save(stream := io.BytesIO(), kind, **({"save_all": True, "append_images": rest} if rest else {}))
    return Upload(f"pack.{suffix}", stream.getvalue())


def checked(rows, artwork, **options):
    return check(
        load_proof(rows if isinstance(rows, Upload) else sheet(*rows), artwork, **options), "keyword"
    )


def outcome(result):
    """The held lines' findings, and the unapproved copy."""
    return findings(result), result.unapproved_lines


def edited(file, change):
    """The PDF after `change` has been given it, as a pikepdf document."""
    with pikepdf.open(io.BytesIO(file.data)) as document:
        change(document)
        document.save(stream := io.BytesIO(), stream_decode_level=pikepdf.StreamDecodeLevel.none)
    return Upload(file.name, stream.getvalue())


def bars(canvas, digits, shown=None, x=120, y=20):
    """An EAN-13, with these digits under it unless others are `shown`."""
    drawing = createBarcodeDrawing("EAN13", value=digits[:12], humanReadable=False, barHeight=36)
    renderPDF.draw(drawing, canvas, x, y + 10)
    canvas.setFont("Helvetica", 9)
    canvas.drawString(x + 20, y, shown or digits)
