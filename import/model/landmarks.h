/* Where sections and entities start. A finding is known by the one that it lies in, and not by its
 * line, so that it stays the same finding when the lines above it change. */
#ifndef RTSQL_MODEL_LANDMARKS_H
#define RTSQL_MODEL_LANDMARKS_H

#include "base/name_map.h"
#include "formats/document.h"

/* Starts zeroed. Borrows the names of files. Running out of memory sets the arena's flag. */
struct landmarks {
    struct name_map by_file;
    VECTOR(struct file_landmarks *) files;
    struct arena arena;
};

void landmarks_add(struct landmarks *landmarks, struct place place, struct slice name);

/* Those of the outer two levels of its sections. */
void landmarks_add_document(struct landmarks *landmarks, const struct document *document);

/* Makes a finding's nearest landmark part of its identity, and the key by which the game finds its
 * file. */
void landmarks_apply(struct landmarks *landmarks, struct diagnostic *found, struct slice file_key);

void landmarks_free(struct landmarks *landmarks);

#endif
