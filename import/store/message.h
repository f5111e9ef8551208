/* What the importing thread tells the writing thread. A message is packed values: its type, then
 * those listed here. Whatever needs no row numbers is already in the form of table columns. */
#ifndef RTSQL_STORE_MESSAGE_H
#define RTSQL_STORE_MESSAGE_H

enum message_type {
    /* The columns of `file` from path to reason; the bytes and their hash; the sections, their
     * hash and their keys. The last five are NULL where there is no such thing.
     *
     * Each section is: its parent's number within the document; its count of keys; the size and
     * hash of those keys; the columns of `section` from name on. Each key is a row of `key`. */
    MESSAGE_FILE,

    /* Its kind and name; the hash of its defaults; its file and line; its rows; the hash of all
     * that; its rows for this install only. A state of defaults has NULL for a name.
     *
     * Each row is a table's name, and the columns after `state`. */
    MESSAGE_STATE,

    /* A table's name, and the columns after `install`. */
    MESSAGE_INSTALL_ROW,

    /* All the rows of `field` for this game. */
    MESSAGE_FIELDS,
};

#endif
