"""A page's annotations and form fields. Nobody knows whether the press will print one that is set to."""

import ctypes
from typing import Any

import pypdfium2.raw as raw

from labelcheck.domain.page import Mark, MarkKind
from labelcheck.intake.artwork.pdf import Projection

_NOT_DRAWN = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)


def read_annotations(page: Any, project: Projection) -> tuple[list[Mark], list[str]]:
    """Those that are set to print, and a note on each of the others that says something."""
    marks, notes = [], []
    for at in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, area = raw.FPDFPage_GetAnnot(page, at), raw.FS_RECTF()
        flags, text = (
            raw.FPDFAnnot_GetFlags(annotation),
            _said(annotation, b"V") or _said(annotation, b"Contents"),
        )
        is_drawn = raw.FPDFAnnot_GetSubtype(annotation) not in _NOT_DRAWN and raw.FPDFAnnot_GetRect(
            annotation, area
        )
        raw.FPDFPage_CloseAnnot(annotation)
        x0, y0, x1, y1 = box = project.box((area.left, area.bottom, area.right, area.top))
        on_the_page = x1 > 0 and y1 > 0 and x0 < project.width and y0 < project.height
        prints = flags & raw.FPDF_ANNOT_FLAG_PRINT and not flags & raw.FPDF_ANNOT_FLAG_HIDDEN
        if is_drawn and on_the_page and prints:
            marks.append(Mark(kind=MarkKind.ANNOTATION, box=box, text=text))
        elif is_drawn and text:
            notes.append(f"An annotation that does not print: “{text}”")
    return marks, notes


def _said(annotation: Any, key: bytes) -> str:
    buffer = ctypes.create_string_buffer(raw.FPDFAnnot_GetStringValue(annotation, key, None, 0))
    raw.FPDFAnnot_GetStringValue(
        annotation, key, ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort)), len(buffer)
    )
    return " ".join(buffer.raw[:-2].decode("utf-16-le", errors="replace").split())
