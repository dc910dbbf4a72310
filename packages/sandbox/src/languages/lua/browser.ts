// wasmoon runs only in Node or a browser, and looks for the signs as it loads.
Object.assign(globalThis, { window: {}, location: { href: "" }, fetch: async () => ({}) });
