/* Reading the files that a user names. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/fault.h"

/* Reads and decodes at most `limit` bytes. `what` ("a rule file") names the expected contents in
 * messages. Returns NULL with a fault. */
Source *file_read(const char *path, const char *what, size_t limit, Fault *fault);
/* A source of bytes, which works like read(2). */
typedef struct {
    ptrdiff_t (*read)(void *data, char *bytes, size_t room);
    void *data;
} Inlet;

/* The same from an inlet. */
Source *file_read_from(Inlet inlet, const char *name, const char *what, size_t limit, Fault *fault);

/* Replaces `fault` and returns true if the source is plainly something other than `what`. */
bool file_is_foreign(const Source *source, const char *what, Fault *fault);

bool path_is_file(const char *path);
bool path_is_folder(const char *path);
/* Whether two paths lead to one regular file, by whatever links. */
bool paths_are_one_file(const char *one, const char *other);
/* The same for two files that are to be written, and may not exist yet. */
bool paths_would_be_one_file(const char *one, const char *other);
bool path_has_suffix(const char *path, const char *suffix);
/* Adds the folder that holds `path`, with its final slash. */
void path_folder(const char *path, Buffer *out);

#endif
