/* Reading files, and small questions about paths. */
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16 };

static bool refuse(const char *name, const char *what, Fault *fault) {
    if (errno == EISDIR)
        return fault_set(fault, STATUS_WRONG, NOWHERE, "%s is a folder, not %s", name, what);
    return fault_set(fault, STATUS_WRONG, NOWHERE, "cannot read %s: %s", name, strerror(errno));
}

static ptrdiff_t read_descriptor(void *descriptor, char *bytes, size_t room) {
    return read(*(const int *)descriptor, bytes, room);
}

static bool read_all(Inlet inlet, size_t limit, Buffer *bytes) {
    while (bytes->count <= limit) {
        const ptrdiff_t got = inlet.read(inlet.data, buffer_room(bytes, READ_SIZE), READ_SIZE);
        if (got <= 0)
            return got == 0;
        bytes->count += (size_t)got;
    }
    return true;
}

Source *file_read_from(Inlet inlet, const char *name, const char *what, size_t limit,
                       Fault *fault) {
    SCOPED(Buffer) bytes = {0};
    Source *source = NULL;
    if (read_all(inlet, limit, &bytes))
        source = source_new(name, bytes.items, bytes.count);
    else
        refuse(name, what, fault);

    if (source && (bytes.count > limit || strspn(source->text, " \t\n") == source->length)) {
        if (bytes.count <= limit)
            fault_set(fault, STATUS_WRONG, NOWHERE, "%s is empty, and should be %s", name, what);
        else if (!file_is_foreign(source, what, fault))
            fault_limit(fault, NULL, "%s is too large: %s may have %zu bytes", name, what, limit);
        source_free(source);
        source = NULL;
    }
    return source;
}

Source *file_read(const char *path, const char *what, size_t limit, Fault *fault) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        refuse(path, what, fault);
        return NULL;
    }
    Source *source =
        file_read_from((Inlet){read_descriptor, &descriptor}, path, what, limit, fault);
    close(descriptor);
    return source;
}

bool file_is_foreign(const Source *source, const char *what, Fault *fault) {
    const char *kind = source_foreign_kind(source);
    if (!kind)
        return false;
    fault_set(fault, STATUS_WRONG, NOWHERE, "%s is %s, not %s", source->name, kind, what);
    fault_help(fault, "save or download it as plain text");
    return true;
}

bool path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool paths_are_one_file(const char *one, const char *other) {
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static const char *last_part(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

bool paths_would_be_one_file(const char *one, const char *other) {
    Buffer folders[2] = {0};
    path_folder(one, &folders[0]);
    path_folder(other, &folders[1]);
    struct stat a, b;
    const bool is_new_twice =
        access(one, F_OK) != 0 && strcmp(last_part(one), last_part(other)) == 0 &&
        stat(buffer_string(&folders[0]), &a) == 0 && stat(buffer_string(&folders[1]), &b) == 0 &&
        a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    VEC_FREE(folders[0]);
    VEC_FREE(folders[1]);
    return is_new_twice || paths_are_one_file(one, other);
}

bool path_has_suffix(const char *path, const char *suffix) {
    const size_t length = strlen(path), tail = strlen(suffix);
    return length > tail && strcasecmp(path + length - tail, suffix) == 0;
}

void path_folder(const char *path, Buffer *out) {
    const char *slash = strrchr(path, '/');
    if (slash)
        buffer_add(out, path, (size_t)(slash - path) + 1);
    else
        buffer_text(out, "./");
}
