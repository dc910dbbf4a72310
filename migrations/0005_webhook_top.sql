-- If set, the webhook hears only of bots that were or are this high on a leaderboard.
alter table webhooks add column top integer;
