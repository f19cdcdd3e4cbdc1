/* Decoding text with iconv. */
#include "base/encoding.h"

#include <iconv.h>
#include <utf8proc.h>

/* Adds `size` bytes of `encoding`, whose units are `unit` bytes, as UTF-8. */
static void convert(Buffer *out, const char *encoding, size_t unit, const char *bytes,
                    size_t size) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    const bool opened = (intptr_t)converter != -1;
    char *from = (char *)bytes;
    while (size >= unit) {
        size_t room = 3 * size;
        char *to = buffer_room(out, room);
        if (opened)
            iconv(converter, &from, &size, &to, &room);
        out->count = (size_t)(to - out->items);
        if (size >= unit) {
            buffer_text(out, "\xef\xbf\xbd");
            from += unit;
            size -= unit;
        }
    }
    if (opened)
        iconv_close(converter);
}

size_t utf8_length(const char *text, size_t left) {
    const utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)left, &(utf8proc_int32_t){0});
    return length > 0 ? (size_t)length : 0;
}

void decode_bytes(Buffer *out, const char *bytes, size_t size) {
    for (size_t at = 0, length = 0; at < size; at += length) {
        length = utf8_length(bytes + at, size - at);
        if (length) {
            buffer_add(out, bytes + at, length);
            continue;
        }
        while (at + length < size && !utf8_length(bytes + at + length, size - at - length))
            length++;
        convert(out, "WINDOWS-1252", 1, bytes + at, length);
    }
}

void decode_file(Buffer *out, const char *bytes, size_t size) {
    /* Without a mark, UTF-16 shows itself by the zero halves of its first two characters. */
    const bool little = size >= 4 && bytes[0] && !bytes[1] && bytes[2] && !bytes[3];
    const bool big = size >= 4 && !bytes[0] && bytes[1] && !bytes[2] && bytes[3];
    if (little || (size >= 2 && memcmp(bytes, "\xff\xfe", 2) == 0))
        convert(out, "UTF-16LE", 2, bytes, size);
    else if (big || (size >= 2 && memcmp(bytes, "\xfe\xff", 2) == 0))
        convert(out, "UTF-16BE", 2, bytes, size);
    else
        decode_bytes(out, bytes, size);
}
