FROM node:24-bookworm-slim AS install
WORKDIR /app
COPY . .
# Without a lock file, the launcher never reinstalls.
RUN --mount=type=cache,target=/root/.npm \
    npm ci --ignore-scripts --no-audit --no-fund \
    && npx vite build apps/web \
    && npm prune --ignore-scripts --omit=dev --no-audit --no-fund \
    && rm package-lock.json

FROM node:24-bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap default-jdk-headless \
        clang lld wasi-libc libc++-dev-wasm32 libclang-rt-dev-wasm32 rustc libstd-rust-dev-wasm32 \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o node -g node -m 0700 /data
WORKDIR /app
COPY --from=install /app .
ENV NODE_ENV=production HOST=0.0.0.0 HILLTOP_DATA_DIR=/data
USER node
EXPOSE 3000
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s CMD ["node", "docker/healthcheck.js"]
ENTRYPOINT ["node", "bin/hilltop.js"]
CMD ["serve"]
