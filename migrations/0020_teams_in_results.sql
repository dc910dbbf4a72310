-- By game. Null where the game has no teams, and for results from before this column.
alter table seats add column teams jsonb;
