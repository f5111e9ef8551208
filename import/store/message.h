/* What the importing thread tells the writing thread. A message is packed values: its type, then
 * those listed here. Whatever needs no row numbers is already in the form of table columns. */
#ifndef RTSQL_STORE_MESSAGE_H
#define RTSQL_STORE_MESSAGE_H

/* The one table whose rows are neither an install's nor a state's, and so may be there already. */
#define SHARED_INPUTS "input"

enum message_type {
    /* The bytes of the next file or listing, and their hash. */
    MESSAGE_CONTENT,

    /* The columns of `file` from path to date; its sections and their hash, or two NULLs.
     *
     * Each section is: its parent's number within the document; its rows of `key`, their count and
     * their hash; the columns of `section` from name on. */
    MESSAGE_FILE,

    /* The columns of `container` from position to member. */
    MESSAGE_CONTAINER,

    /* Its hash; its table; its rows, each the columns after `run`; the rows of `input` that no
     * earlier run has brought. A run is sent once, before whatever names it by its hash. */
    MESSAGE_RUN,

    /* Its kind and name; the columns of `state` after the hash; its parts, each whether it is the
     * defaults, its run's hash and the columns of `part` after `run`; its rows; the hash of all
     * that; its rows for this install only.
     *
     * Each row is a table's name, and the columns after `state`. */
    MESSAGE_STATE,

    /* A run's hash, or NULL; the columns of `ruling` between `install` and `run`. */
    MESSAGE_RULING,

    /* A table's name, and the columns after `install`. */
    MESSAGE_INSTALL_ROW,

    /* All the rows of `field` for this game, and then those of `kind`. */
    MESSAGE_DICTIONARY,
};

#endif
