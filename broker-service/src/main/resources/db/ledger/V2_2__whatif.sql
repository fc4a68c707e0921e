-- The meters as they stood at some moments, from which those of a range of time are worked out.
CREATE TABLE samples (
  taken_at ${int64} PRIMARY KEY,
  -- In wall microseconds. A job that was open then has a later closed_at than last_closed.
  written_at ${int64} NOT NULL,
  last_closed ${int64} NOT NULL,
  body TEXT NOT NULL
);

-- One row. No job that arrived from this time on has been deleted, and no sample that it needs.
CREATE TABLE retained (
  since ${int64} NOT NULL
);
-- Serials have no gaps but those of deleted jobs, which arrived no later than the job after them.
INSERT INTO retained (since)
SELECT COALESCE(MAX(arrival) + 1, 0) FROM jobs later
WHERE serial > 1 AND NOT EXISTS (SELECT 1 FROM jobs WHERE serial = later.serial - 1);
