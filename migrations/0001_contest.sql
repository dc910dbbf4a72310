-- Up Migration

-- One row. The id keeps installations apart when they share a Redis.
create table installation (
  id uuid primary key default gen_random_uuid(),
  demo_considered boolean not null default false
);
insert into installation default values;

create table users (
  id uuid primary key default gen_random_uuid(),
  name text not null,
  -- The name without case and compatibility forms, so that nobody signs up as "ADMIN".
  name_key text not null unique,
  kind text not null default 'entrant' check (kind in ('entrant', 'admin', 'house')),
  token_hash bytea unique,
  created_at timestamptz not null default now()
);
insert into users (name, name_key, kind) values ('admin', 'admin', 'admin'), ('house', 'house', 'house');

create table invites (
  id uuid primary key default gen_random_uuid(),
  code_hash bytea not null unique,
  note text,
  used_by uuid references users,
  created_at timestamptz not null default clock_timestamp()
);

-- Every transaction that changes a contest locks its arena's row first.
create table arenas (
  id integer generated always as identity primary key,
  slug text not null unique,
  game text not null,
  title text not null,
  -- The seed and settings that the next tournament will fix.
  play jsonb not null,
  closes_at timestamptz,
  max_bots_per_user integer not null,
  public_sources boolean not null,
  revision integer not null default 0,
  settled boolean not null default true,
  final boolean not null default false,
  created_at timestamptz not null default now()
);

create table tournaments (
  id uuid primary key default gen_random_uuid(),
  arena_id integer not null references arenas,
  phase text not null check (phase in ('live', 'rerun', 'retired', 'cancelled')),
  play jsonb not null,
  rules_version integer not null,
  -- The arena's seed when this rerun began. Going live replaces it, unless the admin has changed it since.
  previous_seed jsonb,
  -- Versions after this one joined the rerun late, and don't hold it back until they are ranked.
  last_version_id integer not null default 0,
  -- A round robin's rerun is booked a part at a time. The versions up to this one have their matches.
  booked_up_to integer not null default 0,
  matches_done integer not null default 0,
  -- About how many matches are yet to be booked.
  matches_to_come integer not null default 0,
  created_at timestamptz not null default clock_timestamp()
);
create unique index on tournaments (arena_id, phase) where phase in ('live', 'rerun');

create table programs (
  id integer generated always as identity primary key,
  language text not null,
  entry text not null,
  style text check (style in ('function', 'program', 'calls')),
  artefact bytea
);

create table program_files (
  program_id integer not null references programs on delete cascade,
  path text not null,
  content bytea not null,
  primary key (program_id, path)
);

create table bots (
  id uuid primary key default gen_random_uuid(),
  arena_id integer not null references arenas,
  owner_id uuid not null references users,
  name text not null,
  role text not null,
  description text,
  withdrawn_at timestamptz,
  ban_reason text,
  created_at timestamptz not null default clock_timestamp()
);
create index on bots (arena_id, created_at);
create index on bots (owner_id);

create table versions (
  id integer generated always as identity primary key,
  bot_id uuid not null references bots,
  number integer not null,
  program_id integer not null references programs,
  -- "withdrawn" and "banned" belong to the bot, so that lifting a ban finds the versions as they were.
  status text not null default 'building'
    check (status in ('building', 'playing', 'ranked', 'rejected', 'disqualified', 'replaced')),
  problem jsonb,
  created_at timestamptz not null default now(),
  unique (bot_id, number)
);

create table matches (
  id uuid primary key default gen_random_uuid(),
  serial bigint generated always as identity unique,
  arena_id integer not null references arenas,
  -- Null for an unranked match, such as a trial.
  tournament_id uuid references tournaments,
  -- By seat. Empty for an unranked match.
  version_ids integer[] not null,
  -- A ladder numbers its matches, since the same versions may meet again.
  number integer not null default 0,
  games integer not null default 0,
  finished_at timestamptz,
  unique (tournament_id, version_ids, number)
);
create index on matches (tournament_id, serial);
-- By the newer version of a pairing.
create index on matches (tournament_id, greatest(version_ids[1], version_ids[2])) where finished_at is null;

-- The results of a finished match. Each array has one entry for each game.
create table seats (
  match_id uuid not null references matches on delete cascade,
  seat integer not null,
  tournament_id uuid,
  version_id integer references versions,
  -- Who may read this seat's logs and stacks.
  owner_id uuid references users,
  name text not null,
  role text not null,
  mean double precision not null,
  scores double precision[] not null,
  ranks smallint[] not null,
  tiebreaks double precision[],
  -- The fatal fault that ended the match.
  problem jsonb,
  primary key (match_id, seat)
);
create index on seats (version_id, tournament_id);
create index on seats (tournament_id) where problem is not null;

-- A row holds several games, which compress well together.
create table replays (
  id bigint generated always as identity primary key,
  match_id uuid not null references matches on delete cascade,
  games integer[] not null,
  format smallint not null,
  -- Faults and a match's first, best and worst games are never pruned.
  notable boolean not null,
  content bytea not null
);
create index on replays (match_id);
create index on replays (id) where not notable;

-- The versions in the latest revision, and their sums against each other. A revision adjusts these for the
-- versions that come and go, and rereads no other match. A rerun's grow as it goes.
create table tallies (
  tournament_id uuid not null references tournaments,
  version_id integer not null references versions,
  matches integer not null,
  -- In millionths, by game number.
  score_sums double precision[] not null,
  tiebreak_sum double precision not null,
  primary key (tournament_id, version_id)
);

create table revisions (
  arena_id integer not null references arenas,
  number integer not null,
  tournament_id uuid not null references tournaments,
  -- Whether the arena settled, or became final, while this revision was its latest.
  settled boolean not null default false,
  final boolean not null default false,
  created_at timestamptz not null default now(),
  primary key (arena_id, number)
);

create table leaderboards (
  arena_id integer not null,
  revision integer not null,
  role text not null,
  items json not null,
  primary key (arena_id, revision, role),
  foreign key (arena_id, revision) references revisions
);

create table rank_changes (
  bot_id uuid not null references bots,
  revision integer not null,
  rank integer,
  score double precision,
  created_at timestamptz not null default now(),
  primary key (bot_id, revision)
);

create table webhooks (
  id uuid primary key default gen_random_uuid(),
  arena_id integer not null references arenas,
  owner_id uuid not null references users,
  bot_id uuid references bots,
  url text not null,
  secret text not null,
  disabled_reason text,
  created_at timestamptz not null default clock_timestamp()
);
create index on webhooks (arena_id);

create table deliveries (
  id uuid primary key default gen_random_uuid(),
  serial bigint generated always as identity,
  webhook_id uuid not null references webhooks on delete cascade,
  -- Text, because the signature covers the exact bytes.
  payload text not null,
  status text not null default 'pending' check (status in ('pending', 'delivered', 'failed')),
  -- Failed tries since it was last queued by a revision or by hand.
  tries integer not null default 0,
  attempts jsonb not null default '[]',
  created_at timestamptz not null default now()
);
create index on deliveries (webhook_id, serial);

-- Work that is still to do. A task is written in the transaction that causes it, and deleted in the one
-- that stores its result; whoever finds it already deleted drops their result.
create table tasks (
  id bigint generated always as identity primary key,
  kind text not null,
  arena_id integer not null references arenas,
  user_id uuid references users,
  version_id integer references versions,
  match_id uuid unique references matches on delete cascade,
  delivery_id uuid unique references deliveries on delete cascade,
  lane text not null,
  priority integer not null,
  due_at timestamptz not null default now(),
  queued_at timestamptz,
  -- Raised whenever the task goes back to waiting, which makes its older jobs void.
  attempt integer not null default 0,
  lease_until timestamptz,
  failures integer not null default 0,
  last_error text,
  blocked boolean not null default false,
  created_at timestamptz not null default now()
);
create index on tasks (lane, priority, id) where not blocked;
create index on tasks (priority) where not blocked;
create index on tasks (lane) where blocked;
create index on tasks (arena_id, kind);
create index on tasks (user_id, priority);
create index on tasks (lease_until) where lease_until is not null;
create unique index on tasks (arena_id) where kind = 'revise';

-- The games of a long match that has made way for other work.
create table match_parts (
  task_id bigint not null references tasks on delete cascade,
  first_game integer not null,
  content bytea not null,
  primary key (task_id, first_game)
);

create table workers (
  id uuid primary key,
  name text not null,
  slots integer not null,
  jailed boolean not null,
  languages jsonb not null,
  started_at timestamptz not null default now(),
  seen_at timestamptz not null default now()
);

create table idempotency_keys (
  user_id uuid not null references users,
  route text not null,
  key text not null,
  body_hash bytea not null,
  response json,
  created_at timestamptz not null default now(),
  primary key (user_id, route, key)
);
create index on idempotency_keys (created_at);
