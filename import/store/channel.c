#include "store/channel.h"

/* A buffer that one huge file has stretched is not worth passing round. */
enum { LARGEST_KEPT = 8 * 1024 * 1024 };

void channel_init(struct channel *channel) {
    *channel =
        (struct channel){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
}

void channel_destroy(struct channel *channel) {
    pthread_mutex_destroy(&channel->lock);
    pthread_cond_destroy(&channel->changed);
    buffer_free(&channel->waiting);
}

static void trade(struct channel *channel, struct buffer *buffer) {
    struct buffer taken = channel->waiting;
    channel->waiting = *buffer;
    *buffer = taken;
    pthread_cond_signal(&channel->changed);
}

bool channel_send(struct channel *channel, struct buffer *buffer, bool wait) {
    pthread_mutex_lock(&channel->lock);
    while (wait && channel->waiting.size && !channel->closed)
        pthread_cond_wait(&channel->changed, &channel->lock);
    bool open = !channel->closed;
    if (open && channel->waiting.size == 0)
        trade(channel, buffer);
    pthread_mutex_unlock(&channel->lock);
    return open;
}

bool channel_receive(struct channel *channel, struct buffer *buffer) {
    if (buffer->capacity > LARGEST_KEPT)
        buffer_free(buffer);
    buffer->size = 0;
    pthread_mutex_lock(&channel->lock);
    while (channel->waiting.size == 0 && !channel->closed)
        pthread_cond_wait(&channel->changed, &channel->lock);
    trade(channel, buffer);
    pthread_mutex_unlock(&channel->lock);
    return buffer->size > 0;
}

void channel_close(struct channel *channel) {
    pthread_mutex_lock(&channel->lock);
    channel->closed = true;
    pthread_cond_broadcast(&channel->changed);
    pthread_mutex_unlock(&channel->lock);
}
