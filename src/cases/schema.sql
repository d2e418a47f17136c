-- Cases and what they hold.

CREATE TABLE cases (
    id TEXT PRIMARY KEY
) STRICT;
