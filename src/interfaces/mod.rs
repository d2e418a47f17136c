//! How people and programs reach the product. Each interface translates a request, calls it, and lays out the answer.

pub mod cli;
pub mod http;
pub mod mcp;
pub mod server;
pub mod web;
