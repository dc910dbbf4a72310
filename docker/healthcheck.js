// The image has no curl. Exits with 0 if this container's API or worker is ready.
const port = process.env.HILLTOP_WORKER_PORT ?? process.env.PORT ?? 3000;
const response = await fetch(`http://127.0.0.1:${port}/readyz`);
console.log(await response.text());
process.exit(response.ok ? 0 : 1);
