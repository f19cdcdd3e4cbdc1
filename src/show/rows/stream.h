/* Where output goes. */
#ifndef SHOW_ROWS_STREAM_H
#define SHOW_ROWS_STREAM_H

#include "base/fault.h"

/* Work is never called off between two writes of one line, so output that is cut short ends with a
 * whole one. */
typedef struct Stream Stream;
struct Stream {
    bool (*write)(Stream *stream, const char *bytes, size_t size, Fault *fault);
    bool colour;
};

/* Writes the buffer and empties it. */
static inline bool stream_drain(Stream *stream, Buffer *buffer, Fault *fault) {
    const size_t size = buffer->count;
    buffer->count = 0;
    return size == 0 || stream->write(stream, buffer->items, size, fault);
}

/* The same, once the buffer is large enough to be worth it. */
static inline bool stream_spill(Stream *stream, Buffer *buffer, Fault *fault) {
    enum { WORTH_WRITING = 1 << 16 };
    return buffer->count < WORTH_WRITING || stream_drain(stream, buffer, fault);
}

#endif
