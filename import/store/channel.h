/* Passes buffers from one thread to another. They are swapped rather than copied, so three of them
 * go round and nothing is allocated once they have grown. */
#ifndef RTSQL_STORE_CHANNEL_H
#define RTSQL_STORE_CHANNEL_H

#include "base/buffer.h"

#include <pthread.h>

struct channel {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct buffer waiting;
    bool closed;
};

void channel_init(struct channel *channel);
void channel_destroy(struct channel *channel);

/* Trades a full buffer for an empty one. If the last one has not been taken yet, waits or else
 * leaves it as it is. False once the channel is closed. */
bool channel_send(struct channel *channel, struct buffer *buffer, bool wait);

/* Trades a used buffer for a full one. False once the channel is closed and drained. */
bool channel_receive(struct channel *channel, struct buffer *buffer);

/* From either end. */
void channel_close(struct channel *channel);

#endif
