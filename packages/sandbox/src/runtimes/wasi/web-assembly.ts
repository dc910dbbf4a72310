/** The part of the global `WebAssembly` that we use. TypeScript has it only together with the DOM. */
interface Api {
  Module: {
    new (bytes: Uint8Array): object;
    imports(module: object): { module: string; name: string; kind: string }[];
    exports(module: object): { name: string; kind: string }[];
  };
  Instance: new (
    module: object,
    imports: object,
  ) => { exports: { memory: { buffer: ArrayBuffer }; _start(): unknown } };
}

export const { Module, Instance } = Reflect.get(globalThis, "WebAssembly") as Api;

export const WASI_MODULE = "wasi_snapshot_preview1";
