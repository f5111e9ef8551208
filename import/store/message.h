/* What the importing thread tells the writing thread. A message is packed values: its type, then
 * those listed here. Whatever needs no row numbers is already in the form of table columns. */
#ifndef RTSQL_STORE_MESSAGE_H
#define RTSQL_STORE_MESSAGE_H

/* The one table whose rows are neither an install's nor a state's, and so may be there already. */
#define SHARED_INPUTS "input"

enum message_type {
    /* The bytes of the next file, and their hash. */
    MESSAGE_CONTENT,

    /* The columns of `file` from path to date; its sections and their hash, or two NULLs.
     *
     * Each section is: its parent's number within the document; its rows of `key`, their count and
     * their hash; the columns of `section` from name on. */
    MESSAGE_FILE,

    /* Its kind and name; the hash of its defaults; its file and line; its properties; its rows; the
     * hash of all that; its rows for this install only; the rows of `input` that no earlier state
     * has brought. A state of defaults has NULL for a name.
     *
     * Each row is a table's name, and the columns after `state`. */
    MESSAGE_STATE,

    /* A table's name, and the columns after `install`. */
    MESSAGE_INSTALL_ROW,

    /* All the rows of `field` for this game. */
    MESSAGE_FIELDS,
};

#endif
