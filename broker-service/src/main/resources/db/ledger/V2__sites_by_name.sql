-- From this format on, a site or cloud in jobs and events is an id of this table. The positions of
-- format 1 become the first ids, so no job is rewritten. FormatOneUpgrade names them, in the
-- transaction of this script.
CREATE TABLE place_names (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE
);

-- Each federation that the ledger has had. The header and the documents number sites as the last does.
CREATE TABLE federations (
  number INTEGER PRIMARY KEY,
  outline TEXT NOT NULL,
  -- These are null in the last.
  ended_at ${int64},
  unknown_totals TEXT,
  work_correction DOUBLE PRECISION
);
