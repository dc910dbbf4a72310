// Copies plain values out of Python's heap and into it.
import { jsonArgument, numberArgument, textArgument } from "../../../runtimes/interpreter/guest/arguments.ts";
import { Native } from "../../../runtimes/interpreter/guest/calls.ts";
import type { Heap } from "../../../runtimes/interpreter/guest/heap.ts";
import { allocated, type PyObject, type PythonApi, runOutOfMemory } from "./c-api.ts";

const TYPE_OFFSET = 4;
const [NONE, FALSE, TRUE] = [0, 1, 2];

export class Values {
  readonly #py: PythonApi;
  readonly #heap: Heap;
  readonly #makeNative: (native: Native) => PyObject;
  readonly #types: Record<"int" | "float" | "str", PyObject>;
  readonly #lengthAddress: number;

  constructor(py: PythonApi, heap: Heap, makeNative: (native: Native) => PyObject) {
    this.#py = py;
    this.#heap = heap;
    this.#makeNative = makeNative;
    this.#types = { int: py.PyLong_Type.value, float: py.PyFloat_Type.value, str: py.PyUnicode_Type.value };
    this.#lengthAddress = py.malloc(4);
  }

  /** Undefined if `toJson` has raised an exception. */
  read(object: PyObject, toJson: PyObject): unknown {
    const simple = this.#readSimple(object);
    if (simple !== undefined) return simple;
    this.#py.PyErr_Clear();
    const text = this.#py.PyObject_CallOneArg(toJson, object);
    if (!text) return undefined;
    const json = this.#readSimple(text);
    this.#py.Py_DecRef(text);
    return jsonArgument(json);
  }

  /** Converts a value to a Python object. The caller owns the reference, and must release it. */
  make(value: unknown): PyObject {
    return allocated(this.#make(value));
  }

  makeTuple(items: unknown[]): PyObject {
    const tuple = allocated(this.#py.PyTuple_New(items.length));
    for (const [index, item] of items.entries()) this.#py.PyTuple_SetItem(tuple, index, this.make(item));
    return tuple;
  }

  /** Undefined for all but the numbers and strings that JavaScript has too. */
  #readSimple(object: PyObject): unknown {
    const [py, heap] = [this.#py, this.#heap];
    const type = heap.wordAt(object + TYPE_OFFSET);
    if (type === this.#types.str) {
      const address = py.PyUnicode_AsUTF8AndSize(object, this.#lengthAddress);
      return address ? textArgument(heap, address, heap.wordAt(this.#lengthAddress)) : undefined;
    }
    if (type === this.#types.float) return numberArgument(py.PyFloat_AsDouble(object));
    if (type !== this.#types.int) return undefined;
    const value = py.PyLong_AsDouble(object);
    return value === -1 && py.PyErr_Occurred() ? undefined : value;
  }

  #make(value: unknown): PyObject {
    const py = this.#py;
    if (typeof value === "boolean") return py.Py_GetConstant(value ? TRUE : FALSE);
    if (Number.isSafeInteger(value)) return py.PyLong_FromDouble(value as number);
    if (typeof value === "number") return py.PyFloat_FromDouble(value);
    if (typeof value === "string") return this.#makeText(value);
    if (typeof value !== "object" || value === null) return py.Py_GetConstant(NONE);
    if (value instanceof Native) return this.#makeNative(value);
    return Array.isArray(value) ? this.#makeList(value) : this.#makeDict(value);
  }

  #makeText(text: string): PyObject {
    const py = this.#py;
    const [address, length] = this.#heap.putText(text, (bytes) => allocated(py.malloc(bytes)));
    const made = py.PyUnicode_FromStringAndSize(address, length);
    py.free(address);
    return made;
  }

  #makeList(items: unknown[]): PyObject {
    const list = allocated(this.#py.PyList_New(items.length));
    for (const [index, item] of items.entries()) this.#py.PyList_SetItem(list, index, this.make(item));
    return list;
  }

  #makeDict(fields: object): PyObject {
    const py = this.#py;
    const dict = allocated(py.PyDict_New());
    for (const [name, value] of Object.entries(fields)) {
      if (value === undefined) continue;
      const [key, item] = [this.make(name), this.make(value)];
      if (py.PyDict_SetItem(dict, key, item) < 0) runOutOfMemory();
      py.Py_DecRef(key);
      py.Py_DecRef(item);
    }
    return dict;
  }
}
