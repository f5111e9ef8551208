/* The loader's sink: turns files and entities into messages for the writing thread. */
#ifndef RTSQL_STORE_PACKER_H
#define RTSQL_STORE_PACKER_H

#include "model/loader.h"
#include "store/channel.h"
#include "store/packed_entity.h"

/* Hashes added up, so that the order of the files does not matter. */
struct hash_sum {
    uint64_t high, low;
};

struct packer {
    struct sink sink;
    struct channel *channel;
    const struct install *install;
    struct buffer out, scratch;
    struct entity_packer entities;
    struct hash_sum fingerprint, text_hash; /* as in the table `install` */
    bool out_of_memory;
};

void packer_init(struct packer *packer, struct channel *channel, const struct install *install);
void packer_free(struct packer *packer);

/* An option that bears on the result is also part of the fingerprint. */
void packer_add_option(struct packer *packer, size_t position, const char *name, struct slice value,
                       bool bears_on_result);
void packer_add_dictionary(struct packer *packer, const struct dictionary *dictionary);

/* Once the loader has run: how the sources are packed, and the names of the files that it left. */
void packer_add_containers(struct packer *packer, const struct loader *loader);
void packer_add_diagnostics(struct packer *packer, const struct diagnostics *diagnostics);

/* Sends what is left. False if the writer has given up or memory ran out. */
bool packer_flush(struct packer *packer);

#endif
