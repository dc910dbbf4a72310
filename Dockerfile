FROM node:24-bookworm-slim AS install
WORKDIR /app
COPY . .
# Without a lock file, the launcher never reinstalls.
RUN --mount=type=cache,target=/root/.npm \
    npm ci --ignore-scripts --no-audit --no-fund \
    && npx vite build apps/web \
    && npm prune --ignore-scripts --omit=dev --no-audit --no-fund \
    && rm package-lock.json

FROM mambaorg/micromamba:2 AS conda

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=install /app .
# The languages whose toolchains to install, or "all", and more Debian packages for bots to use.
ARG LANGUAGES="java c cpp rust python"
ARG PACKAGES="python3-numpy"
RUN --mount=from=conda,source=/bin/micromamba,target=/usr/local/bin/micromamba \
    apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates $PACKAGES \
    && command="$(node bin/hilltop.js doctor --command $LANGUAGES)" \
    && MAMBA_ROOT_PREFIX=/tmp/mamba sh -c "$command" \
    && rm -rf /var/lib/apt/lists/* /tmp/* \
    && install -d -o node -g node -m 0700 /data
ENV NODE_ENV=production HOST=0.0.0.0 HILLTOP_DATA_DIR=/data
USER node
EXPOSE 3000
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s CMD ["node", "docker/healthcheck.js"]
ENTRYPOINT ["node", "bin/hilltop.js"]
CMD ["serve"]
