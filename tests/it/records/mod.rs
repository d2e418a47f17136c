//! Accounts, cases and the file that holds them.

mod accounts;
mod backups;
mod cases;
mod commands;
mod credentials;
mod deletion;
mod documents;
mod durability;
mod findings;
mod new_model;
mod office;
mod sessions;
