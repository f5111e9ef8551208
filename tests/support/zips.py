"""Zips, and the ways in which they go wrong."""

import io
import struct
import zipfile


def archive(files, method=zipfile.ZIP_STORED):
    """Packs {path: content}, or a list of such pairs if a path is to be repeated."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as packer:
        for path, content in files.items() if isinstance(files, dict) else files:
            packer.writestr(zipfile.ZipInfo(path), content, method)
    return packed.getvalue()


def with_header(packed, flags=0, method=0):
    """Sets those two fields for every member, in its own header and in the directory."""
    for mark, offset in ((b"PK\x03\x04", 6), (b"PK\x01\x02", 8)):
        first, *rest = packed.split(mark)
        at = offset - len(mark)
        fields = struct.pack("<HH", flags, method)
        packed = mark.join([first, *(part[:at] + fields + part[at + 4 :] for part in rest)])
    return packed


def with_unmarked_names(files, encoding):
    """As Explorer writes them: in a code page, with nothing to say which."""
    names = {path: path.encode(encoding) for path in files}
    stand_ins = {path: chr(65 + n) * len(names[path]) for n, path in enumerate(files)}
    packed = archive({stand_ins[path]: content for path, content in files.items()})
    for path in files:
        packed = packed.replace(stand_ins[path].encode(), names[path])
    return packed
