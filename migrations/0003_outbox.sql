-- Up Migration

-- `tasks` becomes an outbox: it says what is owed, and BullMQ decides when and where that runs.
alter table tasks rename column attempt to starts;
alter table tasks
  -- What a worker must have to do it, besides the arena's game.
  add column languages text[] not null default '{}',
  -- The kind of worker whose queue has its job. Null asks the relay for a new job.
  add column sent_to text,
  add column sent_at timestamptz,
  -- Raised with each new job, which makes the older ones void.
  add column sends integer not null default 0,
  -- Still true at the next start if the worker died.
  add column running boolean not null default false,
  -- How many turns of its user's it takes.
  add column cost integer not null default 1,
  -- The games of a match that it has yet to play. A long match has several tasks.
  add column first_game integer,
  add column last_game integer,
  drop constraint tasks_match_id_key;

alter table match_parts add column match_id uuid references matches on delete cascade;
update match_parts set match_id = tasks.match_id from tasks where tasks.id = task_id;

-- A part used to say only where it began. A task goes on at the start of its last part, and plays that one again.
update tasks set
  first_game = coalesce((select max(first_game) from match_parts where task_id = tasks.id), 1),
  last_game = (play ->> 'gamesPerMatch')::integer
from matches join tournaments on tournaments.id = tournament_id
where matches.id = tasks.match_id;
delete from match_parts using tasks where tasks.id = task_id and tasks.first_game = match_parts.first_game;

alter table match_parts drop column task_id, add primary key (match_id, first_game);

update tasks set
  languages = case
    when lane like 'sandbox-%' then array[substr(lane, length('sandbox-') + 1)]
    when lane = 'sandbox' then array['javascript']
    else '{}' end,
  priority = case when priority >= 2000000000 then 2097151 else priority % 1000000 end;
alter table tasks drop column lane, drop column queued_at, drop column lease_until;
create index on tasks (match_id) where match_id is not null;
create index on tasks (priority) where sent_to is null and not blocked;

-- How many turns a job takes that this version plays in.
alter table versions add column job_cost integer not null default 1;

-- The versions whose matches against each other have been booked, in a format that books each pairing once.
create table booked_versions (
  tournament_id uuid not null references tournaments,
  version_id integer not null references versions,
  primary key (version_id, tournament_id)
);
create index on booked_versions (tournament_id);
insert into booked_versions
select tournaments.id, versions.id
from tournaments join bots using (arena_id) join versions on bot_id = bots.id
where (phase = 'live' or (phase = 'rerun' and versions.id <= booked_up_to))
  and status in ('playing', 'ranked', 'disqualified') and withdrawn_at is null and ban_reason is null;
alter table tournaments drop column booked_up_to;

delete from workers;
alter table workers
  -- Workers with the same languages and games are of one kind, and share their queues.
  add column kind text not null,
  add column games text[] not null;

-- The attempts since it was last queued. A try is something else.
alter table deliveries rename column tries to streak;
