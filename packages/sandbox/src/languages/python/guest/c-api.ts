/** An address in the heap. 0 means that Python has an exception to raise. */
export type PyObject = number;

/** The exports of the module that we call. */
export interface PythonApi {
  malloc(bytes: number): number;
  free(address: number): void;
  PyLong_Type: { value: PyObject };
  PyFloat_Type: { value: PyObject };
  PyUnicode_Type: { value: PyObject };
  PyExc_TypeError: { value: number };
  Py_InitializeEx(handlesSignals: number): void;
  PyRun_SimpleString(source: number): number;
  Py_GetConstant(id: number): PyObject;
  Py_DecRef(object: PyObject): void;
  PyErr_Occurred(): PyObject;
  PyErr_Clear(): void;
  PyErr_SetObject(type: PyObject, value: PyObject): void;
  PyLong_AsDouble(object: PyObject): number;
  PyFloat_AsDouble(object: PyObject): number;
  PyUnicode_AsUTF8AndSize(object: PyObject, lengthAddress: number): number;
  PyLong_FromDouble(value: number): PyObject;
  PyFloat_FromDouble(value: number): PyObject;
  PyUnicode_FromStringAndSize(address: number, length: number): PyObject;
  PyTuple_New(length: number): PyObject;
  PyTuple_Size(tuple: PyObject): number;
  PyTuple_GetItem(tuple: PyObject, index: number): PyObject;
  PyTuple_SetItem(tuple: PyObject, index: number, item: PyObject): number;
  PyList_New(length: number): PyObject;
  PyList_SetItem(list: PyObject, index: number, item: PyObject): number;
  PyDict_New(): PyObject;
  PyDict_SetItem(dict: PyObject, key: PyObject, item: PyObject): number;
  PyObject_CallOneArg(callable: PyObject, argument: PyObject): PyObject;
  PyObject_CallNoArgs(callable: PyObject): PyObject;
  PyObject_SetAttrString(object: PyObject, name: number, value: PyObject): number;
  PyModule_New(name: number): PyObject;
  PyImport_ImportModule(name: number): PyObject;
  PyCFunction_NewEx(definition: number, self: PyObject, module: 0): PyObject;
}

export function runOutOfMemory(): never {
  throw new RangeError("An allocation failed.");
}

export const allocated = (address: number): number => address || runOutOfMemory();
