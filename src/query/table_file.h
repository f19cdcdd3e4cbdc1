/* Reading a file as a table, with a row for each line that is not blank. */
#ifndef QUERY_TABLE_FILE_H
#define QUERY_TABLE_FILE_H

#include "query/fields.h"

/* `cell` is the type of the entries. Rows may differ in length. */
bool table_file_read(const Source *source, Type cell, List **table, Fault *fault);

#endif
