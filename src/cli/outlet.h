/* Writing to descriptors: the standard ones, and files named for output. */
#ifndef CLI_OUTLET_H
#define CLI_OUTLET_H

#include "cli/text.h"

typedef struct {
    int descriptor;
    const char *name;
    bool colour, owns_descriptor;
    char *temporary, *target; /* for a file: where it is written, and where it then goes */
    char failure[400];        /* why a function here has returned false; empty until one has */
} Outlet;

/* An outlet on a descriptor that is open already, and stays so. */
Outlet outlet_on(int descriptor, const char *name);
/* Opens a file that will replace `path`; or standard output if that is NULL or `-`. */
bool outlet_open(Outlet *outlet, const char *path);
bool outlet_write(Outlet *outlet, const char *bytes, size_t size);
void outlet_printf(Outlet *outlet, const char *format, ...) PRINTF_LIKE(2);
/* With `keep`, puts the file in place. Otherwise leaves whatever was there before. */
bool outlet_close(Outlet *outlet, bool keep);

/* What shows progress, or NULL if standard error is no terminal. */
void (*progress_display(void))(void *unused, const char *text);
/* Wipes the line of progress, if there is one. Any write to an outlet does so first. */
void progress_clear(void);

#endif
