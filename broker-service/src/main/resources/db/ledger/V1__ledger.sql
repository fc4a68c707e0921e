-- One script for SQLite and PostgreSQL. Times are microseconds of model time unless said otherwise,
-- cores are millionths, and sites are positions in the scenario, with -1 for none.

-- One row, written by every commit, and only by the incarnation that it names.
CREATE TABLE broker (
  incarnation ${int64} NOT NULL,
  header TEXT
);
INSERT INTO broker (incarnation) VALUES (0);

-- JSON documents that change less often: the charter, and checkpoints of the totals and meters.
CREATE TABLE documents (
  name TEXT PRIMARY KEY,
  body TEXT NOT NULL
);

CREATE TABLE jobs (
  serial ${int64} PRIMARY KEY,
  id TEXT COLLATE ${bytewise} NOT NULL,
  kind TEXT NOT NULL,
  arrival ${int64} NOT NULL,
  duration ${int64} NOT NULL,
  cores ${int64} NOT NULL,
  origin INTEGER NOT NULL,
  estimate ${int64} NOT NULL,
  patience ${int64} NOT NULL,
  job_group TEXT,
  options TEXT,
  home INTEGER NOT NULL,
  state TEXT NOT NULL,
  holder TEXT NOT NULL,
  site INTEGER NOT NULL,
  attempt INTEGER NOT NULL,
  move INTEGER NOT NULL,
  progress TEXT,
  changed_at ${int64} NOT NULL,
  reason TEXT,
  -- When it ended, in wall microseconds, made unique so that it also orders the ends.
  closed_at ${int64},
  -- One line of JSON for each step.
  history TEXT NOT NULL
);
CREATE UNIQUE INDEX jobs_by_id ON jobs (id) ${withSerial};

-- Lists are read from these two. Each spells the serial in its own way, so that no other index has a
-- list's order. A planner would scan one for values that are common, but never found together.
CREATE INDEX jobs_by_state ON jobs (state, kind, (serial + 0));
CREATE INDEX jobs_by_site ON jobs (site, state, kind, (serial * 1)) WHERE site >= 0;

CREATE INDEX backlog ON jobs (home, serial) WHERE holder = 'BACKLOG';
CREATE INDEX closed_jobs ON jobs (closed_at) WHERE closed_at IS NOT NULL;

-- The newest events, several to a row. They are numbered without gaps.
CREATE TABLE events (
  last_id ${int64} PRIMARY KEY,
  body TEXT NOT NULL
);
