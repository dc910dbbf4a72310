alter table installation
  add column name text not null default 'Hilltop',
  add column description text not null default '';

alter table arenas
  add column description text not null default '',
  add column reveals_rounds boolean not null default false,
  add column idle_games_per_hour integer not null default 0,
  add column accepts text not null default 'bots',
  -- The arenas that its bots were carried over from. Some may have been deleted since.
  add column origin_ids integer[] not null default '{}',
  add column held_at timestamptz,
  add column idle_at timestamptz,
  add column is_within_noise boolean not null default false;

alter table bots add column earlier_rank integer;
alter table tournaments add column bracket jsonb;
alter table revisions
  add column bracket json,
  add column is_idle boolean not null default false;

create table challenges (
  id uuid primary key default gen_random_uuid(),
  arena_id integer not null references arenas,
  user_id uuid not null references users,
  -- The challenger's first.
  version_ids integer[] not null,
  seed text not null,
  -- Still null after it has finished, if it could not be played.
  score jsonb,
  finished_at timestamptz,
  created_at timestamptz not null default now()
);
create index on challenges (user_id, created_at);
create index on challenges (arena_id);

alter table matches
  -- The number of its round in a bracket, or else 0.
  add column stage integer not null default 0,
  add column is_idle boolean not null default false,
  add column challenge_id uuid references challenges on delete cascade;
create index on matches (challenge_id) where challenge_id is not null;
create index on matches (tournament_id, serial) where is_idle;

alter table tasks add column challenge_id uuid references challenges on delete cascade;
create index on tasks (challenge_id) where challenge_id is not null;
