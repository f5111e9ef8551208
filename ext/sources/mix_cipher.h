/* The Blowfish cipher over the index of a MIX archive. */
#ifndef RTSQL_SOURCES_MIX_CIPHER_H
#define RTSQL_SOURCES_MIX_CIPHER_H

#include "base/error.h"

enum { MIX_KEY_BLOCK_BYTES = 80, MIX_CIPHER_BLOCK_BYTES = 8 };

/* Decrypts whole cipher blocks in place, with the key that the archive's key block holds. */
bool mix_decrypt(const char *key_block, char *bytes, size_t size, struct error *error);

#endif
