"""Writes HPI archives, sharing no code with the reader that they test."""

import struct
import zlib

STORED, LZ77, ZLIB = 0, 1, 2
CHUNK_BYTES = 65536
RING_BYTES = 4096
LONGEST_MATCH = 17
V1_HEADER_BYTES, V2_HEADER_BYTES = 20, 32
TRAILER = b"Copyright 2031 Cavedog Entertainment"


def archive(files, version=1, **options):
    """Packs {path: content}, or (path, content) pairs to repeat a name. Text is Windows-1252."""
    root = []
    for path, content in files.items() if isinstance(files, dict) else files:
        *folders, name = path.encode("cp1252").split(b"/")
        entries = root
        for folder in folders:
            if folder not in dict(entries):
                entries.append((folder, []))
            entries = dict(entries)[folder]
        entries.append((name, content.encode("cp1252") if isinstance(content, str) else content))
    return (_version_1 if version == 1 else _version_2)(root, **options)


def _lz77_items(data):
    """Yields single bytes and two-byte matches, the last of which ends the stream."""
    last_seen = {}
    at = 0
    while at < len(data):
        start = last_seen.get(data[at : at + 2], -RING_BYTES)
        last_seen[data[at : at + 2]] = at
        position = (start + 1) % RING_BYTES
        length = 0
        if at - start < RING_BYTES and position != 0:
            most = min(LONGEST_MATCH, len(data) - at)
            while length < most and data[start + length] == data[at + length]:
                length += 1
        yield struct.pack("<H", position << 4 | length - 2) if length > 1 else data[at : at + 1]
        at += max(length, 1)
    yield b"\0\0"


def _lz77(data):
    items = list(_lz77_items(data))
    packed = bytearray()
    for start in range(0, len(items), 8):
        group = items[start : start + 8]
        packed.append(sum(1 << bit for bit, item in enumerate(group) if len(item) == 2))
        packed += b"".join(group)
    return bytes(packed)


def _chunk(data, method, scramble):
    payload = _lz77(data) if method == LZ77 else zlib.compress(data)
    if scramble:
        payload = bytes((byte ^ i) + i & 0xFF for i, byte in enumerate(payload))
    fields = (2, method, scramble, len(payload), len(data), sum(payload))
    return b"SQSH" + struct.pack("<3B3I", *fields) + payload


def _chunks(data, method, scramble):
    starts = range(0, len(data), CHUNK_BYTES)
    chunks = [_chunk(data[start : start + CHUNK_BYTES], method, scramble) for start in starts]
    return struct.pack(f"<{len(chunks)}I", *map(len, chunks)) + b"".join(chunks)


def _append(block, data):
    """Returns where the data starts."""
    block += data
    return len(block) - len(data)


def _version_1(root, method=ZLIB, key=0, scramble=True):
    out = bytearray(V1_HEADER_BYTES)
    records = []

    def add_folder(entries):
        node = _append(out, struct.pack("<2I", len(entries), len(out) + 8))
        array = _append(out, bytes(9 * len(entries)))
        for i, (name, content) in enumerate(entries):
            is_folder = isinstance(content, list)
            target = add_folder(content) if is_folder else _append(out, bytes(9))
            name_at = _append(out, name + b"\0")
            struct.pack_into("<2IB", out, array + 9 * i, name_at, target, is_folder)
            if not is_folder:
                records.append((target, content))
        return node

    root_at = add_folder(root)
    struct.pack_into("<4s4I", out, 0, b"HAPI", 0x10000, len(out), key, root_at)
    for record, content in records:
        start = _append(out, _chunks(content, method, scramble) if method else content)
        struct.pack_into("<2IB", out, record, start, len(content), method)
    if key not in (0, 0xFF):
        for at in range(V1_HEADER_BYTES, len(out)):
            out[at] ^= ((key << 2 | key >> 6) ^ at) & 0xFF
    return bytes(out) + TRAILER


def _version_2(root, method=ZLIB, scramble=True, date=0):
    out = bytearray(V2_HEADER_BYTES)
    directory = bytearray(20)
    names = bytearray()

    def packed(data):
        return _chunk(bytes(data), method, scramble) if method else data

    def add_folder(record, folder_name, entries):
        folders = [entry for entry in entries if isinstance(entry[1], list)]
        files = [entry for entry in entries if not isinstance(entry[1], list)]
        folders_at = _append(directory, bytes(20 * len(folders)))
        fields = (folders_at, len(folders), len(directory), len(files))
        struct.pack_into("<5I", directory, record, _append(names, folder_name + b"\0"), *fields)
        for name, content in files:
            data = packed(content)
            fields = (_append(out, data), len(content), len(data) if method else 0, date, 0)
            directory.extend(struct.pack("<6I", _append(names, name + b"\0"), *fields))
        for i, folder in enumerate(folders):
            add_folder(folders_at + 20 * i, *folder)

    add_folder(0, b"", root)
    blocks = []
    for block in map(packed, (directory, names)):
        blocks += [_append(out, block), len(block)]
    struct.pack_into("<4s7I", out, 0, b"HAPI", 0x20000, *blocks, V2_HEADER_BYTES, 0)
    return bytes(out)
