#include "store/channel.h"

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
