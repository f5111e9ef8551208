/* The writing thread's work: gives rows their numbers, and skips what the database already has. */
#ifndef RTSQL_STORE_WRITER_H
#define RTSQL_STORE_WRITER_H

#include "store/channel.h"
#include "store/statements.h"

/* Inside an open transaction, writes all that arrives on the channel for one install. */
bool write_messages(sqlite3 *db, int64_t install, struct channel *channel, struct error *error);

#endif
