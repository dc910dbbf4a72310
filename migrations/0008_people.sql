alter table users
  add column password_hash text,
  add column suspension_reason text,
  add column is_erased boolean not null default false;

-- Every secret that stands for a user: an API token, a browser's session, or a single-use link.
create table credentials (
  id uuid primary key default gen_random_uuid(),
  user_id uuid not null references users,
  kind text not null check (kind in ('token', 'session', 'link')),
  name text not null,
  secret_hash bytea not null unique,
  -- The token that a session was opened with. Ending the token ends the session.
  parent_id uuid references credentials on delete cascade,
  expires_at timestamptz,
  created_at timestamptz not null default clock_timestamp()
);
create index on credentials (user_id);
insert into credentials (id, user_id, kind, name, secret_hash, created_at)
select id, id, 'token', 'default', token_hash, created_at from users where token_hash is not null;
alter table users drop column token_hash;

-- An account at GitHub or at an OpenID Connect provider. It is known by its id there, and never by its mail address.
create table identities (
  issuer text not null,
  subject text not null,
  user_id uuid not null references users,
  primary key (issuer, subject)
);
create index on identities (user_id);

-- Passwords that have been tried and not found right. Names and addresses are hashed.
create table guesses (
  name_hash bytea not null,
  network_hash bytea not null,
  created_at timestamptz not null default now()
);
create index on guesses (name_hash);

create table members (
  arena_id integer not null references arenas,
  user_id uuid not null references users,
  access text not null check (access in ('host', 'assistant', 'entrant')),
  team text,
  -- An extension, which holds for the whole team.
  closes_at timestamptz,
  student_id text,
  email text,
  -- Whether this arena's class list made the account.
  is_from_list boolean not null default false,
  created_at timestamptz not null default clock_timestamp(),
  primary key (arena_id, user_id)
);
create index on members (user_id);
create index on members (arena_id, closes_at) where closes_at is not null;

-- What staff have done. It names users by id alone, so that erasing one leaves nothing here.
create table staff_actions (
  id bigint generated always as identity primary key,
  arena_id integer not null references arenas,
  user_id uuid not null references users,
  action text not null,
  about_user_id uuid references users,
  about_bot_id uuid,
  details jsonb,
  created_at timestamptz not null default now()
);
create index on staff_actions (arena_id, id);

alter table arenas
  add column visibility text not null default 'public' check (visibility in ('public', 'unlisted', 'private')),
  add column opens_at timestamptz,
  add column freezes_at timestamptz,
  add column is_revealed boolean not null default false,
  -- The settings of a run on a fresh seed after closing, and that run once it has begun.
  add column final_run jsonb,
  add column final_tournament_id uuid,
  add column is_closing_announced boolean not null default false,
  -- Rises when stored revisions are rewritten, so that cached pages aren't used again.
  add column edition integer not null default 0,
  -- What it takes to show its leaderboards once its game has gone.
  add column outline jsonb;
update arenas set is_closing_announced = true where closes_at <= now();

-- The team that shares it. Without one it is its owner's alone.
alter table bots add column team text;

alter table versions
  -- When its status or its problem last changed, so that a freeze can hide that.
  add column judged_at timestamptz not null default '-infinity',
  add column is_problem_announced boolean not null default false;
update versions set is_problem_announced = true where problem is not null;
create index on versions (bot_id) where problem is not null and not is_problem_announced;

alter table webhooks
  add column format text not null default 'standard',
  add column events text[] not null default '{rank.changed}',
  -- Where the links in a chat message lead.
  add column site_url text not null default '';
