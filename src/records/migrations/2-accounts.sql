-- What format 2 changes in accounts and the audit log.

-- The account that an entry is about and, for a transfer, the one that lost the case.
ALTER TABLE audit ADD COLUMN account TEXT;
ALTER TABLE audit ADD COLUMN former_owner TEXT;
UPDATE audit SET account = subject
WHERE action GLOB 'user.*' OR action GLOB 'password.*'
    OR action IN ('login.fail', 'case.share', 'case.unshare', 'case.transfer');
-- The subject is the holder's name, a blank and the token's id.
UPDATE audit SET account = substr(subject, 1, length(subject) - 17) WHERE action GLOB 'token.*';
UPDATE audit SET former_owner = (
    SELECT iif(earlier.action = 'case.create', earlier.user, earlier.subject) FROM audit AS earlier
    WHERE earlier.case_id = audit.case_id AND earlier.id < audit.id
        AND earlier.action IN ('case.create', 'case.transfer')
    ORDER BY earlier.id DESC LIMIT 1
) WHERE action = 'case.transfer';
CREATE INDEX audit_by_account ON audit (account) WHERE account IS NOT NULL;
CREATE INDEX audit_by_former_owner ON audit (former_owner) WHERE former_owner IS NOT NULL;

-- The id of the last entry that the account's holder has been told of.
ALTER TABLE users ADD COLUMN told_up_to INTEGER NOT NULL DEFAULT 0;
UPDATE users SET told_up_to = ifnull((SELECT max(id) FROM audit WHERE user = users.name AND action = 'login'), 0);

-- The id of the token with which this one was issued, and with which it ends.
ALTER TABLE tokens ADD COLUMN parent_id TEXT;
CREATE INDEX tokens_by_parent ON tokens (parent_id) WHERE parent_id IS NOT NULL;
-- Unset where an admin issued it for another account.
ALTER TABLE tokens ADD COLUMN opens_cases INTEGER NOT NULL DEFAULT 1;
UPDATE tokens SET opens_cases = 0 WHERE id IN (
    SELECT substr(subject, -16) FROM audit WHERE action = 'token.issue' AND actor = 'user' AND user != account
);
