/* Turning records into rows. */
#include "query/table_file.h"

#include "query/records.h"
#include "value/packed.h"
#include "value/text.h"

/* A blank between numbers would shift all that follow it, so it is refused. A blank text is kept.
 */
static bool read_cell(const Field *field, Type cell, List **row, Fault *fault) {
    if (cell == TYPE_TEXT) {
        SCOPED(Buffer) bytes = {0};
        field_write(field, &bytes);
        text_push(row, bytes.items, bytes.count);
        return true;
    }
    const size_t before = list_count(*row);
    if (!(cell == TYPE_RATIO ? read_fractions(field->span, row, fault)
                             : read_integers(field->span, true, row, fault)))
        return false;
    if (list_count(*row) <= before + 1)
        return list_count(*row) > before || fault_set(fault, STATUS_WRONG, field->span,
                                                      "this cell is blank, and must hold a number");
    fault_set(fault, STATUS_WRONG, field->span, "this cell has several numbers");
    return fault_help(fault,
                      "part all the cells in one way, and write a decimal as 0.75, with a point");
}

bool table_file_read(const Source *source, Type cell, List **table, Fault *fault) {
    Records records = records_open(source);
    if (cell == TYPE_TEXT)
        records_allow_spaces(&records);
    SCOPED(List) *row = NULL;
    SCOPED(Int) packed = 0;
    bool ok = true;
    while (ok && (ok = records_next(&records, 0, fault)) && records.fields.count > 0) {
        records.has_begun = true;
        list_clear(&row);
        VEC_EACH (const Field, field, records.fields)
            ok = ok && read_cell(field, cell, &row, fault);
        packed_set(&packed, row);
        list_push(table, &packed);
    }
    VEC_FREE(records.fields);
    return ok;
}
