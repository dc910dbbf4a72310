# Starts Postgres and Redis on free loopback ports until the calling shell ends, and tells the tests where.

free_port() {
  node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })'
}

servers=$(mktemp -d)
postgres_bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -1)
postgres_port=$(free_port)
redis_port=$(free_port)

# Postgres refuses to run as root.
as_postgres=(env -C /)
if [ "$(id -u)" = 0 ]; then
  chown postgres "$servers"
  as_postgres+=(runuser -u postgres --)
fi

redis-server --bind 127.0.0.1 --port "$redis_port" --save '' --dir "$servers" >/dev/null &
redis_pid=$!

stop_servers() {
  "${as_postgres[@]}" "$postgres_bin/pg_ctl" stop -s -D "$servers/postgres" -m immediate || true
  kill "$redis_pid" || true
  rm -rf "$servers"
}
trap stop_servers EXIT

"${as_postgres[@]}" "$postgres_bin/initdb" -D "$servers/postgres" -U postgres -A trust -E UTF8 --no-locale --no-sync >/dev/null
"${as_postgres[@]}" "$postgres_bin/pg_ctl" start -s -w -D "$servers/postgres" -l "$servers/postgres.log" \
  -o "-h 127.0.0.1 -p $postgres_port -k $servers -c fsync=off"

export TEST_DATABASE_URL="postgres://postgres@127.0.0.1:$postgres_port/postgres"
export TEST_REDIS_URL="redis://127.0.0.1:$redis_port"
