/* A growable run of bytes: text being written, or values being packed. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/memory.h"

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef VEC(char) Buffer;
#define Buffer_release mem_free_first

/* Where the next `size` bytes may be written; the caller then adds to `count`. */
static inline char *buffer_room(Buffer *buffer, size_t size) {
    if (!buffer->items || size >= buffer->room - buffer->count)
        buffer->items = mem_grow(buffer->items, &buffer->room, buffer->count + size + 1, 1);
    return buffer->items + buffer->count;
}

static inline void buffer_add(Buffer *buffer, const void *bytes, size_t size) {
    if (size)
        memcpy(buffer_room(buffer, size), bytes, size);
    buffer->count += size;
}

static inline void buffer_char(Buffer *buffer, char byte) {
    *buffer_room(buffer, 1) = byte;
    buffer->count++;
}

static inline void buffer_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_repeat(Buffer *buffer, char byte, size_t times);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
/* Adds any bytes as valid UTF-8 with control characters spelled out, so that it is safe on a
 * terminal. */
void buffer_visible(Buffer *buffer, const char *text, size_t length);

static inline void buffer_visible_text(Buffer *buffer, const char *text) {
    buffer_visible(buffer, text, strlen(text));
}

/* The contents as a C string, valid until the buffer next changes. */
const char *buffer_string(Buffer *buffer);

/* Packs a number seven bits a byte, low bits first, and returns where it ends. */
static inline char *pack_number(char *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        *at++ = (char)(number | 0x80);
    *at = (char)number;
    return at + 1;
}

static inline void buffer_pack(Buffer *buffer, uint64_t number) {
    char *const start = buffer_room(buffer, 10);
    buffer->count += (size_t)(pack_number(start, number) - start);
}

/* Reads what `buffer_pack` wrote, and moves `*at` past it. */
static inline uint64_t buffer_unpack(const char **at) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const uint8_t byte = (uint8_t) * (*at)++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

/* How many characters `length` bytes of UTF-8 hold. */
size_t text_width(const char *text, size_t length);
/* How many of those bytes, up to `most`, make whole characters. */
size_t text_cut(const char *text, size_t length, size_t most);

#endif
