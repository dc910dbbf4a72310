import "../../isolate/text-codec.ts";
import type { BotFault } from "../../../types.ts";
import { importKit, KitCalls } from "./calls.ts";
import { type Devices, makeDevices, openStandardStreams } from "./devices.ts";
import { Exit, GameOver } from "./ending.ts";
import { Scratch } from "./files.ts";
import { Heap } from "./heap.ts";
import type { Device } from "./streams.ts";
import { EPOCH, systemCalls } from "./system-calls.ts";
import type { FileSystem, Host, Import, Interpreter, Script } from "./types.ts";
import { type Imports, type Instance, type Memory, webAssembly } from "./web-assembly.ts";

/** Until the first game, time stands still and chance is fixed, so that every start gives the same image. */
const IDLE_HOST: Host = {
  start() {},
  seed: () => "1".repeat(32),
  cpuMs: () => 0,
  log: () => true,
  read: () => null,
  write: () => false,
  input: () => "",
  answer: () => null,
  ask: () => null,
  fail() {},
  exited() {},
};

/** All that an interpreter can reach: its memory, files, devices and clock. */
export class Machine {
  readonly host = { ...IDLE_HOST };
  fs!: FileSystem;
  heap!: Heap;
  scratch: Scratch | undefined;
  devices = makeDevices(IDLE_HOST, false);
  /** The kit's functions. Set only for a bot that acts through calls. */
  calls!: KitCalls;

  constructor() {
    // Emscripten keeps a folder's files as the properties of a plain object, where this name would be no file.
    Reflect.deleteProperty(Object.prototype, "__proto__");
    // Files are stamped with this, and that must not count as a look at the clock.
    Date.now = () => EPOCH;
    Object.assign(globalThis, { performance: { now: () => this.host.cpuMs() } });
  }

  deviceOf(fd: number): Device | undefined {
    return this.devices[this.fs.streams[fd]?.path as keyof Devices];
  }

  /** `choose` has the last word on each function that the interpreter imports. */
  instantiate(module: object, offered: Imports, choose: (name: string, offered: Import) => Import): Instance {
    const calls = systemCalls(this, offered.env as Record<string, Import>);
    const imports: Imports = {};
    for (const { module: space, name, kind } of webAssembly.Module.imports(module)) {
      const value = offered[space]?.[name] as Import;
      imports[space] ??= {};
      imports[space][name] = kind === "function" ? choose(name, calls[name] ?? value) : value;
    }
    const instance = new webAssembly.Instance(module, imports);
    this.heap = new Heap(instance.exports.memory as Memory);
    return instance;
  }

  /** Every game starts from the interpreter as it is now. Returns what the runner calls. */
  freeze(interpreter: Interpreter, bot: Script) {
    const image = this.heap.image();
    this.heap.maxBytes = image.length + bot.memoryMb * 2 ** 20;
    // Touches every page now, so that none counts as the bot's.
    this.heap.restore(image);
    const makeKit = bot.callKit === null ? null : importKit(bot.callKit);
    return {
      connect: (name: keyof Host, call: Host[keyof Host]): void => void Reflect.set(this.host, name, call),
      play: (): void => {
        this.heap.restore(image);
        interpreter.clearFiles();
        openStandardStreams(this.fs);
        this.devices = makeDevices(this.host, bot.mode === "program");
        if (makeKit) this.calls = new KitCalls(makeKit, this.host);
        this.#run(interpreter, bot);
      },
    };
  }

  #run(interpreter: Interpreter, { files }: Script): void {
    try {
      this.scratch = new Scratch(this.fs, files);
      this.host.start();
      interpreter.run();
      throw new Error("Its error could not be reported.");
    } catch (thrown) {
      if (thrown instanceof Exit) this.host.exited(thrown.code);
      else if (!(thrown instanceof GameOver)) this.host.fail(JSON.stringify(this.#faultOf(thrown)));
    }
  }

  #faultOf(thrown: unknown): BotFault {
    const reason = `${(thrown as Error | undefined)?.message}`;
    if (this.heap.hasRunOut || /allocation failed/.test(reason)) return { kind: "memory", message: "" };
    if (/call stack/.test(reason))
      return { kind: "error", message: "The stack overflowed: recursion is too deep." };
    return { kind: "error", message: `The bot stopped its interpreter. ${reason}` };
  }
}
