/* The sizes past which input is refused. docs/limits.md states them for users. */
#ifndef RTSQL_BASE_LIMITS_H
#define RTSQL_BASE_LIMITS_H

enum {
    MEBIBYTE = 1024 * 1024,

    MAX_TEXT_FILE_BYTES = 64 * MEBIBYTE,
    MAX_DOCUMENT_NODES = 750000,
    MAX_SDL_NODES = 1500000,           /* a real mission has 500,000 */
    MAX_DECODED_BYTES = 16 * MEBIBYTE, /* of one document's names and values that are not ASCII */
    MAX_SECTION_DEPTH = 1024,
    MAX_SECTION_PATH_BYTES = 16384,
    MAX_PROPERTY_BYTES = MEBIBYTE, /* each item of a list becomes rows */
    MAX_ENTITY_LINES = 200000,     /* that one entity keeps */
    MAX_DIAGNOSTICS = 200000,      /* for one document, or one import */

    /* The parsed documents of one format that a connection keeps between statements. */
    MAX_CACHED_BYTES = 16 * MEBIBYTE,

    /* For one SDL file, assembled. */
    MAX_EXPANSION_DEPTH = 64,
    MAX_EXPANDED_BYTES = 256 * MEBIBYTE,
    MAX_MACRO_CALLS = 5000000,
    MAX_CALL_ARGUMENTS = 256,
    MAX_DEFINITIONS = 1000000,
    MAX_OPEN_VALUES = 1000000, /* of a block and those around it */

    /* For all SDL files together. Past either total, each file has only a share of its limits. */
    MAX_TOTAL_EXPANDED_BYTES = 1024 * MEBIBYTE,
    MAX_TOTAL_MACRO_CALLS = 10000000,
    RATIONED_SHARE = 1000,

    MAX_FILE_BYTES = 512 * MEBIBYTE, /* any file that is read whole */
    MAX_ZIPPED_ARCHIVE_MEBIBYTES = 2048,
    MAX_DIRECTORY_BYTES = 64 * MEBIBYTE,
    MAX_CONTAINER_MEMBERS = 500000,
    MAX_FOLDER_DEPTH = 64,
    MAX_FILE_PATH_BYTES = 1024,

    /* For all the sources together. */
    MAX_TOTAL_MEMBERS = 1000000,
    FREE_UNPACKED_BYTES = 256 * MEBIBYTE,
    MAX_UNPACKING_RATIO = 100, /* beyond the free bytes, to the archives' size on disk */
};

#endif
