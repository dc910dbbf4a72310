import { defineConfig } from "vite";

export default defineConfig({
  // The server decides under which path the site is.
  base: "./",
  // Inlined assets would need `data:` in the content security policy.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 600, reportCompressedSize: false },
  resolve: { alias: { "csv-stringify/sync": "csv-stringify/browser/esm/sync" } },
  server: { proxy: { "/v1": "http://127.0.0.1:3000" } },
});
