-- Null allows every language.
alter table arenas add column languages text[], add column source_mb integer not null default 1;

alter table programs
  add column wanted_runtime text not null default 'auto',
  -- The runtime that it got, and why if that isn't its language's usual one. Null until it is built.
  add column runtime text,
  add column runtime_reason text,
  -- The abilities that a worker needs to play it. With null they follow from its language.
  add column needs text[];
update programs set runtime = 'isolate' where style is not null;
