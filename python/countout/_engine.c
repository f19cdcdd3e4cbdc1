/* libcountout's calls for Python. A handle is a capsule, which one thread uses at a time. */
#define Py_LIMITED_API 0x030A0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <signal.h>

#include <countout.h>

/* Python runs its handler of Ctrl-C only between its own instructions. So during a call on the main
 * thread, another stands before it and cancels the work. */
static countout *volatile interruptible;
static struct sigaction python_action;

static void on_interrupt(int number) {
    countout_cancel(interruptible);
    python_action.sa_handler(number);
}

typedef struct {
    countout *handle;
    int on_main;
    bool watches;
    PyThreadState *thread;
} Call;

/* Lets other threads run until `end_call`, which fails if a signal's handler has raised. */
static void begin_call(Call *call) {
    if (call->on_main)
        sigaction(SIGINT, NULL, &python_action);
    call->watches = call->on_main && !(python_action.sa_flags & SA_SIGINFO) &&
                    python_action.sa_handler != SIG_IGN && python_action.sa_handler != SIG_DFL;
    if (call->watches) {
        interruptible = call->handle;
        sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, NULL);
    }
    call->thread = PyEval_SaveThread();
}

static bool end_call(const Call *call) {
    PyEval_RestoreThread(call->thread);
    if (call->watches)
        sigaction(SIGINT, &python_action, NULL);
    return PyErr_CheckSignals() == 0;
}

static int to_handle(PyObject *capsule, void *handle) {
    return (*(countout **)handle = PyCapsule_GetPointer(capsule, "countout")) != NULL;
}

static void free_handle(PyObject *capsule) {
    countout_free(PyCapsule_GetPointer(capsule, "countout"));
}

static PyObject *text_of(const char *bytes, size_t size) {
    return PyUnicode_DecodeUTF8(bytes, (Py_ssize_t)size, "replace");
}

static PyObject *message_of(countout *handle) {
    return text_of(countout_message(handle), strlen(countout_message(handle)));
}

static PyObject *engine_new(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *folder = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", PyUnicode_FSConverter, &folder))
        return NULL;
    countout *handle = countout_new();
    countout_use_catalogue(handle, PyBytes_AsString(folder));
    countout_spell_controls(handle, "", '_');
    Py_DECREF(folder);
    return PyCapsule_New(handle, "countout", free_handle);
}

static PyObject *engine_prepare(PyObject *Py_UNUSED(module), PyObject *arguments) {
    countout *handle = NULL;
    PyObject *controls = NULL, *bindings = NULL;
    const char *name = NULL, *value = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O!O!", to_handle, &handle, &PyList_Type, &controls,
                          &PyList_Type, &bindings))
        return NULL;
    countout_reset(handle);
    countout_status status = COUNTOUT_DONE;
    for (Py_ssize_t i = 0; status == COUNTOUT_DONE && i < PyList_Size(controls); i++) {
        if (!PyArg_ParseTuple(PyList_GetItem(controls, i), "ss", &name, &value))
            return NULL;
        status = countout_set(handle, name, value);
    }
    for (Py_ssize_t i = 0; i < PyList_Size(bindings); i++) {
        if (!PyArg_Parse(PyList_GetItem(bindings, i), "s", &value))
            return NULL;
        countout_bind(handle, value);
    }
    return PyLong_FromLong(status);
}

static PyObject *engine_message(PyObject *Py_UNUSED(module), PyObject *capsule) {
    countout *handle = NULL;
    return to_handle(capsule, &handle) ? message_of(handle) : NULL;
}

static PyObject *engine_load(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    const char *name = NULL, *text = NULL;
    if (!PyArg_ParseTuple(arguments, "O&pyz", to_handle, &call.handle, &call.on_main, &name, &text))
        return NULL;
    begin_call(&call);
    const countout_status status =
        text ? countout_compile(call.handle, text, name) : countout_load(call.handle, name);
    return end_call(&call) ? PyLong_FromLong(status) : NULL;
}

static PyObject *engine_ask(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    const char *columns = NULL;
    if (!PyArg_ParseTuple(arguments, "O&pz", to_handle, &call.handle, &call.on_main, &columns))
        return NULL;
    begin_call(&call);
    const countout_status status = countout_ask(call.handle, columns);
    return end_call(&call) ? PyLong_FromLong(status) : NULL;
}

/* A tuple of what `make` gives for each column. */
static PyObject *by_column(countout *handle, PyObject *(*make)(countout *handle, size_t column)) {
    const size_t count = countout_column_count(handle);
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; tuple && i < count; i++) {
        PyObject *item = make(handle, i);
        if (!item || PyTuple_SetItem(tuple, (Py_ssize_t)i, item) != 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

static PyObject *make_name(countout *handle, size_t column) {
    return PyUnicode_FromString(countout_column_name(handle, column));
}

static PyObject *engine_columns(PyObject *Py_UNUSED(module), PyObject *capsule) {
    countout *handle = NULL;
    return to_handle(capsule, &handle) ? by_column(handle, make_name) : NULL;
}

/* Python reads any length of hexadecimal, and only 4300 decimal digits. */
enum { BASE = 16 };

static PyObject *make_fraction(const char *text) {
    const char *bar = strchr(text, '/');
    PyObject *fractions = PyImport_ImportModule("fractions"),
             *fraction = fractions ? PyObject_CallMethod(fractions, "Fraction", "NN",
                                                         PyObject_CallFunction(
                                                             (PyObject *)&PyLong_Type, "s#i", text,
                                                             (Py_ssize_t)(bar - text), BASE),
                                                         PyLong_FromString(bar + 1, NULL, BASE))
                                   : NULL;
    Py_XDECREF(fractions);
    return fraction;
}

static PyObject *make_entry(countout *handle, size_t column, size_t entry) {
    const countout_value value = countout_get(handle, column, entry, BASE);
    return value.kind == COUNTOUT_INTEGER    ? PyLong_FromLongLong(value.integer)
           : value.kind == COUNTOUT_HUGE     ? PyLong_FromString(value.text, NULL, BASE)
           : value.kind == COUNTOUT_FRACTION ? make_fraction(value.text)
           : value.kind == COUNTOUT_REAL     ? PyFloat_FromDouble(value.real)
                                             : text_of(value.text, strlen(value.text));
}

static PyObject *make_list(countout *handle, size_t column, size_t first, size_t length) {
    PyObject *list = PyList_New((Py_ssize_t)length);
    for (size_t i = 0; list && i < length; i++) {
        PyObject *entry = make_entry(handle, column, first + i);
        if (!entry || PyList_SetItem(list, (Py_ssize_t)i, entry) != 0)
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *make_cell(countout *handle, size_t column) {
    if (!countout_is_list(handle, column))
        return make_entry(handle, column, 0);
    if (!countout_is_table(handle, column))
        return make_list(handle, column, 0, countout_length(handle, column));
    const size_t parts = countout_part_count(handle, column);
    PyObject *table = PyList_New((Py_ssize_t)parts);
    for (size_t i = 0, first = 0; table && i < parts; i++) {
        const size_t length = countout_part_length(handle, column, i);
        PyObject *part = make_list(handle, column, first, length);
        first += length;
        if (!part || PyList_SetItem(table, (Py_ssize_t)i, part) != 0)
            Py_CLEAR(table);
    }
    return table;
}

/* The next row, and any others that are ready, after the status and the message. */
static PyObject *engine_fetch(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    if (!PyArg_ParseTuple(arguments, "O&p", to_handle, &call.handle, &call.on_main))
        return NULL;
    begin_call(&call);
    const countout_status status = countout_next(call.handle);
    if (!end_call(&call))
        return NULL;
    const size_t count = status == COUNTOUT_ROW ? 1 + countout_ready(call.handle) : 0;
    PyObject *message = message_of(call.handle), *rows = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; rows && i < count; i++) {
        if (i > 0)
            countout_next(call.handle);
        PyObject *row = by_column(call.handle, make_cell);
        if (!row || PyList_SetItem(rows, (Py_ssize_t)i, row) != 0)
            Py_CLEAR(rows);
    }
    return Py_BuildValue("iNN", status, message, rows);
}

enum { STREAMS = COUNTOUT_CERTIFICATE + 1 };

typedef struct {
    FILE *files[STREAMS];
    char *texts[STREAMS];
    size_t sizes[STREAMS];
} Capture;

static const char *capture_write(void *data, countout_stream stream, const char *bytes,
                                 size_t size) {
    FILE *file = ((Capture *)data)->files[stream];
    return file && fwrite(bytes, 1, size, file) == size ? NULL
                                                        : "there is no memory for the output";
}

/* The status, and what was written to each stream. */
static PyObject *engine_run(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    Capture capture = {0};
    const char *verb = NULL;
    if (!PyArg_ParseTuple(arguments, "O&ps", to_handle, &call.handle, &call.on_main, &verb))
        return NULL;
    for (size_t i = 0; i < STREAMS; i++)
        capture.files[i] = open_memstream(&capture.texts[i], &capture.sizes[i]);
    begin_call(&call);
    const countout_status status =
        countout_run(call.handle, verb, NULL, &(countout_streams){&capture, capture_write});
    const bool ok = end_call(&call);
    PyObject *texts[STREAMS] = {0};
    for (size_t i = 0; i < STREAMS; i++) {
        if (capture.files[i])
            fclose(capture.files[i]);
        texts[i] = ok ? text_of(capture.texts[i], capture.sizes[i]) : NULL;
        free(capture.texts[i]);
    }
    return ok ? Py_BuildValue("iNNN", status, texts[0], texts[1], texts[2]) : NULL;
}

PyMODINIT_FUNC PyInit__engine(void);

PyMODINIT_FUNC PyInit__engine(void) {
    static PyMethodDef functions[] = {{"new", engine_new, METH_VARARGS},
                                      {"prepare", engine_prepare, METH_VARARGS},
                                      {"message", engine_message, METH_O},
                                      {"load", engine_load, METH_VARARGS},
                                      {"ask", engine_ask, METH_VARARGS},
                                      {"columns", engine_columns, METH_O},
                                      {"fetch", engine_fetch, METH_VARARGS},
                                      {"run", engine_run, METH_VARARGS},
                                      {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "countout._engine", NULL, -1,
                                     functions};
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddStringConstant(module, "VERSION", countout_version()) != 0 ||
                   PyModule_AddIntConstant(module, "ROW", COUNTOUT_ROW) != 0))
        Py_CLEAR(module);
    return module;
}
