-- A count of finished matches would make all results of a tournament wait for one row. Booking has the arena's lock anyway.
alter table tournaments rename column matches_done to matches_booked;
update tournaments set matches_booked = (select count(*) from matches where tournament_id = tournaments.id);

-- How long the next revision waits while the arena has other work.
alter table arenas add column pause_ms integer not null default 0;

-- A revision whose leaderboards have been deleted, by HILLTOP_KEPT_REVISIONS.
alter table revisions add column is_pruned boolean not null default false;

-- Deleting a version or a program looks for the rows that refer to it.
create index on tasks (version_id) where version_id is not null;
create index on versions (program_id);
