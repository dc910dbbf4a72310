-- So that two tries can play the same games.
alter table tries add column seed text;
update tries set seed = id;
alter table tries alter seed set not null;

-- A game that a person plays against bots. A worker holds it, and they pass questions and answers through this row.
create table hand_games (
  id uuid primary key default gen_random_uuid(),
  arena_id integer not null references arenas on delete cascade,
  owner_id uuid not null references users,
  role text not null,
  opponent_version_id integer references versions on delete cascade,
  opponent_house_bot text,
  -- What the person is shown. Null until a worker has begun the game.
  state json,
  -- Counts the questions, so that an answer can say which one it is for.
  turn integer not null default 0,
  answer text,
  -- Null while it is being played.
  ending text check (ending in ('finished', 'idle', 'left', 'failed')),
  seen_at timestamptz not null default now(),
  created_at timestamptz not null default now()
);
create index on hand_games (owner_id, created_at);

alter table tasks add column hand_game_id uuid references hand_games on delete cascade;
create index on tasks (hand_game_id) where hand_game_id is not null;
