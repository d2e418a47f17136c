//! Accounts, cases and the file that holds them.

mod accounts;
mod backups;
mod cases;
mod commands;
mod credentials;
mod deletion;
mod documents;
mod durability;
mod endings;
mod findings;
mod format_1;
mod new_model;
mod office;
mod restoring;
mod sessions;
mod stopping;
