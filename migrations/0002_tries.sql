-- Up Migration

-- A few unranked games of a source that hasn't been submitted. They are deleted after a day.
create table tries (
  id uuid primary key default gen_random_uuid(),
  arena_id integer not null references arenas,
  owner_id uuid not null references users,
  program_id integer not null references programs on delete cascade,
  role text not null,
  games integer not null,
  -- One of these two is the opponent, in a game that has one.
  opponent_version_id integer references versions,
  opponent_house_bot text,
  status text not null default 'running' check (status in ('running', 'finished', 'failed')),
  problem jsonb,
  match_id uuid references matches,
  created_at timestamptz not null default now()
);
create index on tries (owner_id, created_at);

alter table tasks add column try_id uuid references tries on delete cascade;
create index on tasks (try_id) where try_id is not null;
