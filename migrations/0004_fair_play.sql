-- Up Migration

update arenas set play = play || '{"gameCpuMs": null}';
update tournaments set play = play || '{"gameCpuMs": null}';

alter table tournaments
  -- The tournaments that exist keep the rule that they began with.
  add column sleep_is_free boolean not null default true,
  -- Whether the arena was final while this one was live, which showed its seed to everyone.
  add column was_final boolean not null default false,
  -- Set once its seed is public and the arena is open again. Later versions take no part in it.
  add column sealed_at_version integer;
alter table tournaments alter sleep_is_free set default false;
update tournaments set was_final = true
where id in (select tournament_id from revisions where final)
  or (phase = 'live' and arena_id in (select id from arenas where final));

alter table seats
  -- The games with a fault or an uncaught error. Null until a revision has counted them in the replays.
  add column faults smallint,
  -- Those of them that ended the game, in a game that gives no score for that.
  add column forfeits smallint not null default 0,
  add column first_fault jsonb;
create index on seats (tournament_id) where faults is null;
create index on seats (tournament_id, version_id) where first_fault is not null;

alter table tallies add column faults integer not null default 0, add column forfeits integer not null default 0;

alter table versions
  add column faults integer not null default 0,
  -- Its score and rank so far, while it is playing.
  add column provisional jsonb;

-- So that a number isn't used again after its version has been deleted.
alter table bots add column last_version integer not null default 0;
update bots set last_version = coalesce((select max(number) from versions where bot_id = bots.id), 0);

alter table tries add column faults integer not null default 0, add column stopped boolean not null default false;
create index on tries (match_id);

-- Until then, this user's tasks may take only some of the slots.
alter table users add column slow_until timestamptz;
create index on users (slow_until) where slow_until is not null;

alter table programs add column owner_id uuid references users, add column source_bytes integer not null default 0;
update programs set
  owner_id = coalesce(
    (select owner_id from versions join bots on bots.id = bot_id where program_id = programs.id limit 1),
    (select owner_id from tries where program_id = programs.id)),
  source_bytes = (select coalesce(sum(octet_length(content)), 0) from program_files where program_id = programs.id);
create index on programs (owner_id);

-- All deliveries of one event share its text.
create table events (
  id uuid primary key default gen_random_uuid(),
  -- Text, because the signature covers the exact bytes.
  payload text not null
);
insert into events select id, payload from deliveries;
alter table deliveries add column event_id uuid references events;
update deliveries set event_id = id;
alter table deliveries alter event_id set not null, drop column payload;
create index on deliveries (event_id);

alter table webhooks add column delivered_at timestamptz;
update webhooks set delivered_at = (select max(created_at) from deliveries where webhook_id = webhooks.id and status = 'delivered');

-- Set once a worker has died with it. It then gets a worker to itself, so that it takes no other task down.
alter table tasks add column alone boolean not null default false;
