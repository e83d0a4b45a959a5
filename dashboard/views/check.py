"""Does this proof match its approved copy?"""

import streamlit as st
from parts.model_call import model_section
from parts.result import show_lines, show_verdict
from parts.text import plain

from labelcheck import LabelcheckError, check, load_rulebook, parse_packet
from labelcheck.evaluation.corpus import shipped_corpora
from labelcheck.intake.files import Upload, decode, read_file
from labelcheck.intake.folders import packet_files
from labelcheck.intake.packet_text import MAX_BYTES
from labelcheck.reading.readers import READERS, default_reader

st.title("Check a proof", anchor=False)
examples = {path.stem: path for path in packet_files(shipped_corpora()["standard"])}
free = [name for name, offer in READERS.items() if not (offer.yardstick or offer.paid)]
with st.container(horizontal=True, vertical_alignment="bottom"):
    example = st.selectbox("Example", list(examples), key="example", bind="query-params", width=200)
    reader = st.selectbox(
        "Reader", free, free.index(default_reader()), key="reader", bind="query-params", width=200
    )
    upload = st.file_uploader("Or upload a packet", max_upload_size=1)
try:
    file = read_file(Upload(upload.name, upload.getvalue()) if upload else examples[example], MAX_BYTES)
    with st.expander("Edit this packet, or paste your own"):
        text = st.text_area("Packet text", decode(file), height=420)
        st.button("Check this text")
    packet = parse_packet(text, upload.name if upload else "The packet")
    result = check(packet, reader)
except LabelcheckError as error:
    st.error(plain(error))
    st.stop()
show_verdict(result)
show_lines(result, packet)
model_section(packet, load_rulebook())
