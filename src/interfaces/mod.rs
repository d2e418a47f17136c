//! How people and programs reach the product. Each interface translates a request, calls it, and lays out the answer.

pub mod cli;
mod http;
mod mcp;
mod server;
mod web;
