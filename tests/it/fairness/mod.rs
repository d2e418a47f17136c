//! That no caller keeps the others waiting.

mod connections;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod memory;
mod workers;
