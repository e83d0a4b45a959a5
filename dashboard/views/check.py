"""Does this proof match its approved copy?"""

import streamlit as st
from parts.artwork import show_artwork
from parts.model_call import model_section
from parts.result import show_lines, show_verdict
from parts.text import plain
from parts.uploads import read_pair, remembered

from labelcheck import LabelcheckError, check, parse_packet
from labelcheck.domain.rulebook import usual_rulebook
from labelcheck.evaluation.corpus import examples
from labelcheck.intake.files import Upload, decode, read_file
from labelcheck.intake.packet_text import MAX_BYTES
from labelcheck.intake.pairs import sort_files
from labelcheck.reading.readers import READERS, default_reader
from labelcheck.report.document import section
from labelcheck.report.html import report_html
from labelcheck.report.pdf import report_pdf
from labelcheck.report.spreadsheet import as_xlsx, template_rows

st.title("Check a proof", anchor=False)
cases = examples()
free = [name for name, offer in READERS.items() if not (offer.yardstick or offer.paid)]
drop, options = st.columns([3, 2], gap="large")
uploads = drop.file_uploader(
    "Drop a copy sheet and its artwork, or a packet. Nothing is kept.", accept_multiple_files=True
)
with options.container(horizontal=True):
    example = st.selectbox(
        "Or try an example", list(cases), key="example", bind="query-params", disabled=bool(uploads)
    )
    reader = st.selectbox("Reader", free, free.index(default_reader()), key="reader", bind="query-params")
options.download_button(
    "Download a copy sheet template", lambda: as_xlsx(template_rows()), "copy-sheet.xlsx", type="tertiary"
)

verdict, corrections, findings = st.container(), st.container(), st.container()
try:
    given = [Upload(file.name, file.getvalue()) for file in uploads] or [
        read_file(f, MAX_BYTES) for f in cases[example].files
    ]
    first, artwork = sort_files(given)
    text = ""
    if not (uploads and artwork):
        with corrections.expander(
            "Paste a packet of your own" if artwork else "Edit this packet, or paste your own"
        ):
            text = st.text_area(
                "Packet text", "" if artwork else decode(read_file(first, MAX_BYTES)), height=420
            )
            st.button("Check this text")
    if text.strip() or not artwork:
        packet, artwork = parse_packet(text, first.name if uploads else "The packet"), []
    else:
        with verdict:
            packet = read_pair(first, artwork, corrections)
    with verdict, st.spinner("Checking", show_time=True):
        checked = remembered(
            "check", (packet.digest(), reader), lambda: section(packet, check(packet, reader), artwork)
        )
except LabelcheckError as error:
    verdict.error(plain(error))
    st.stop()

with verdict:
    show_verdict(checked.result)
    show_artwork(checked)
with findings:
    with st.container(horizontal=True):
        st.download_button(
            "Download the report",
            lambda: report_html([checked]),
            f"{packet.id}-report.html",
            on_click="ignore",
        )
        if artwork:
            st.download_button(
                "Download the marked-up PDF",
                lambda: report_pdf([checked]),
                f"{packet.id}-marked.pdf",
                on_click="ignore",
            )
    show_lines(checked.result, packet)
model_section(packet, usual_rulebook(packet))
