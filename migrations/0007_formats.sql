-- Null is the game's own.
update arenas set play = play || '{"format": null, "ranking": null}';
update tournaments set play = play || '{"format": null, "ranking": null}';

-- A sentence, while nothing can be played until more bots come.
alter table arenas add column waiting_for text;
-- Set while the next round is being put off, so that more changes can share it.
alter table tournaments add column gathering_since timestamptz;

alter table bots add column is_reference boolean not null default false;
alter table leaderboards add column reference_items json not null default '[]';

-- Matches that were booked together for one field, and that count only together.
create table rounds (
  tournament_id uuid not null references tournaments,
  number integer not null,
  version_ids integer[] not null,
  matches integer not null,
  primary key (tournament_id, number)
);

alter table matches
  -- 0 for a match that is in no round.
  add column round integer not null default 0,
  -- Set for a crowd's table, to the size of the field that its seats follow from.
  add column entrants integer,
  -- The numbers of the games that a fault ended, and that have no score.
  add column unscored smallint[] not null default '{}',
  drop constraint matches_tournament_id_version_ids_number_key,
  add unique (tournament_id, version_ids, number, round);
create index on matches (tournament_id, round) where round > 0;

alter table seats add column faulty_games smallint[] not null default '{}';

-- The most memory that its bots may take together.
alter table tasks add column memory_mb integer not null default 0;

-- These sums are a cache, which the next revision fills again.
delete from tallies;
alter table tallies
  drop column matches,
  add column games integer[] not null,
  add column win_sums double precision[] not null,
  add column beaten_sums double precision[] not null;
