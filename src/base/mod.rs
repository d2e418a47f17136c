//! What any part may need: errors, text, tables, SQL, downloads and the sandbox.

pub mod checksum;
pub mod database;
pub mod download;
pub mod error;
pub mod importer;
pub mod memory;
pub mod named;
pub mod note;
pub mod onet_code;
pub mod parallel;
pub mod patterns;
pub mod pool;
pub mod progress;
pub mod reply;
pub mod sandbox;
pub mod sql;
pub mod table;
pub mod text;
pub mod verify;
pub mod wheel;
