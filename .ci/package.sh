#!/usr/bin/env bash
# Installs `npm pack`'s tarball outside the checkout, and uses it as a user who can't write to the install.
# Given the path of an installed `hilltop`, it checks that one instead.
set -euo pipefail

scratch=$(mktemp -d)
server=
clean_up() {
  if [ -n "$server" ] && kill "$server"; then wait "$server" || true; fi
  chmod -R u+w "$scratch"
  rm -rf "$scratch"
}
trap clean_up EXIT
chmod 755 "$scratch"

program=${1:-$scratch/install/bin/hilltop}
if [ $# = 0 ]; then
  (cd "$(dirname "$0")/.." && npm pack --loglevel=error --pack-destination "$scratch")
  npm install --global --prefix "$scratch/install" --prefer-offline --no-audit --no-fund --loglevel=error "$scratch"/*.tgz
  chmod -R a-w "$scratch/install"
fi

mkdir "$scratch/home"
cd "$scratch/home"
hilltop=(env -i PATH="$PATH" HOME="$PWD" HILLTOP_JAIL="${HILLTOP_JAIL:-auto}" HILLTOP_GAMES_DIR=games PORT=0 HILLTOP_DEMO=0 "$program")
if [ "$(id -u)" = 0 ]; then
  chown nobody .
  hilltop=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "${hilltop[@]}")
fi

# Prints a command's output only if it fails.
try() {
  echo "hilltop $*"
  "${hilltop[@]}" "$@" >"$scratch/output" 2>&1 || { cat "$scratch/output"; return 1; }
}
# GAME LANGUAGE [OPTION...], where the options are for `new`. A fault of the bot's fails it too.
play_starter() {
  try new "$1" "$1-$2" --language "$2" "${@:3}"
  try play "$1" "$1-$2" --games 1
}

try new-game mine
"${hilltop[@]}" serve >"$scratch/serve.log" 2>&1 &
server=$!

play_starter catch-the-cat python --role cat
grep -q '<script>' replay.html
if command -v go >/dev/null; then play_starter catch-the-cat go --role cat; fi
play_starter maze lua
play_starter ants javascript
play_starter halite2 javascript
play_starter leek-duel javascript
play_starter mine javascript

echo "hilltop serve"
for _ in $(seq 600); do
  if grep -q 'Ctrl-C' "$scratch/serve.log" || ! kill -0 "$server"; then break; fi
  sleep 0.1
done
address=$(grep -om1 'http://127.0.0.1:[0-9]*' "$scratch/serve.log") || { cat "$scratch/serve.log"; exit 1; }
node --input-type=module - "$address" <<'JS'
import assert from "node:assert";
async function get(path) {
  const response = await fetch(process.argv[2] + path, { headers: { accept: "text/html, */*" } });
  assert.equal(response.status, 200, path);
  return response.text();
}
const [script] = /\/assets\/[^"]+\.js/.exec(await get("/"));
assert.match(await get(script), /Hilltop/);
assert.match(await get("/v1/games"), /"mine"/);
assert.match(await get("/docs"), /swagger/);
JS
echo "The package works."
