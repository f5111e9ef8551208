"""Writes MIX archives, independently of the reader under test."""

import ctypes
import ctypes.util
import hashlib
import struct
import zlib

OLD, NEW, ENCRYPTED = "old", "new", "encrypted"
HEADERS = [OLD, NEW, ENCRYPTED]
NAME_LIST = "local mix database.dat"

# Sealing a key takes the publisher's private key, so this pair is one that is publicly known.
KEY_BLOCK = bytes.fromhex(
    "b58271fd3f24b4639e701be363132d76fcb86a2fa959fd759cc32d74376aa4037e4f808413c4eb43"
    "a4c1d80f931fe7fadd8bb2c62adfbc5268fbf88ba03c17b1c5830fa2f131ac45492cd96776bd4f12"
)
KEY = bytes.fromhex("00fe8a2b" + "18" * 28 + "d47e6403" + "bb" * 20)


def name_id(name):
    """The hash by which Tiberian Sun and Red Alert 2 find a member."""
    data = name.upper().encode()
    if odd := len(data) % 4:
        data += bytes([odd]) + bytes([data[-odd]]) * (3 - odd)
    return zlib.crc32(data)


def old_name_id(name):
    """The hash of the two games before them."""
    data, total = name.upper().encode(), 0
    for at in range(0, len(data), 4):
        total = ((total << 1 | total >> 31) + int.from_bytes(data[at : at + 4], "little")) % 2**32
    return total


def unnamed(name):
    """The path of a member whose name is not known."""
    return f"{name_id(name):08X}"


def blowfish(data):
    """Pads to whole blocks and encrypts them one by one, with the system's libgcrypt."""
    algorithm, codebook_mode = 4, 1
    gcrypt = ctypes.CDLL(ctypes.util.find_library("gcrypt"))
    gcrypt.gcry_check_version(None)
    size = len(data) + -len(data) % 8
    cipher, blocks, size_t = ctypes.c_void_p(), ctypes.create_string_buffer(size), ctypes.c_size_t
    blocks.raw = data
    assert gcrypt.gcry_cipher_open(ctypes.byref(cipher), algorithm, codebook_mode, 0) == 0
    assert gcrypt.gcry_cipher_setkey(cipher, KEY, size_t(len(KEY))) == 0
    assert gcrypt.gcry_cipher_encrypt(cipher, blocks, size_t(size), None, size_t(0)) == 0
    gcrypt.gcry_cipher_close(cipher)
    return blocks.raw


def index(entries, body_size, header=NEW, digest=False):
    """All that comes before the body, for entries of (id, offset, size)."""
    by_signed_id = sorted(entries, key=lambda entry: entry[0] ^ 2**31)
    table = struct.pack("<HI", len(entries), body_size)
    table += b"".join(struct.pack("<III", *entry) for entry in by_signed_id)
    if header == OLD:
        return table
    flags = struct.pack("<HH", 0, digest + 2 * (header == ENCRYPTED))
    return flags + (KEY_BLOCK + blowfish(table) if header == ENCRYPTED else table)


def name_list(names):
    text = b"".join(name.encode() + b"\0" for name in names)
    signature = b"XCC by Olaf van der Spek" + bytes.fromhex("1a04172710198000")
    return signature + struct.pack("<5I", 52 + len(text), 0, 0, 2, len(names)) + text


def archive(files, header=NEW, named=False, digest=False, gap=0, id_of=name_id):
    """Packs {name: content}, with `gap` unused bytes before each member."""
    if named:
        files = {**files, NAME_LIST: name_list(files)}
    entries, body = [], b""
    for name, content in files.items():
        data = content.encode("cp1252") if isinstance(content, str) else content
        body += b"\xee" * gap
        entries.append((id_of(name), len(body), len(data)))
        body += data
    ending = hashlib.sha1(body).digest() if digest else b""
    return index(entries, len(body), header, digest) + body + ending
