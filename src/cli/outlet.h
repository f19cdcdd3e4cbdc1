/* Streams that write to descriptors: the standard ones, and files named for output. */
#ifndef CLI_OUTLET_H
#define CLI_OUTLET_H

#include "show/rows/stream.h"

typedef struct {
    Stream stream;
    int descriptor;
    const char *name;
    bool owns_descriptor;
    char *temporary, *target; /* for a file: where it is written, and where it then goes */
} Outlet;

/* An outlet on a descriptor that is open already, and stays so. */
Outlet outlet_on(int descriptor, const char *name);
/* Opens a file that will replace `path`; or standard output if that is NULL or `-`. */
bool outlet_open(Outlet *outlet, const char *path, Fault *fault);
/* With `keep`, puts the file in place. Otherwise leaves whatever was there before. */
bool outlet_close(Outlet *outlet, bool keep, Fault *fault);

/* Writes a file whole, or not at all. */
bool outlet_save(const char *path, const char *bytes, size_t size, Fault *fault);

/* What shows progress, or NULL if standard error is no terminal. */
void (*progress_display(void))(void *unused, const char *text);
/* Wipes the line of progress, if there is one. Any write to an outlet does so first. */
void progress_clear(void);

#endif
