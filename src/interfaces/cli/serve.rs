//! `serve`, and the offer to set up on a first run.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use super::{Invocation, import, question};
use crate::interfaces::{server, web};
use crate::release::sample;
use crate::{Error, Result};

#[derive(clap::Args)]
pub struct Arguments {
    /// In place of server.port; 0 picks a free one
    #[arg(long)]
    port: Option<u16>,
}

pub fn run(arguments: &Arguments, invocation: &Invocation) -> Result<()> {
    let (app, settings) = (&invocation.app, &invocation.app.config.server);
    let wanted = SocketAddr::new(settings.address, arguments.port.unwrap_or(settings.port));
    let bind = || {
        TcpListener::bind(wanted).map_err(|cause| {
            Error::Unavailable(format!(
                "could not listen on {wanted}: {cause}. Try another --port."
            ))
        })
    };
    // A port that is taken is reported before the slow steps, and the port opens only after them.
    drop(bind()?);
    if app.store.active()?.is_none()
        && wants_setup()?
        && let Err(fault) = import::setup(invocation)
    {
        eprintln!("Setup failed: {fault}");
    }
    app.start_serving()?;
    invocation.progress.finish();

    if let Err(cause) = app.embedder() {
        eprintln!("Search is lexical only, since {cause}.");
    }
    if app.release()?.manifest.sample {
        eprintln!(
            "{} Files that you have already can be imported with `dutyref import PATH`.",
            sample::NOTICE
        );
    }
    let listener = bind()?;
    let mut local = listener.local_addr()?;
    if local.ip().is_unspecified() {
        local.set_ip(IpAddr::V4(Ipv4Addr::LOCALHOST));
    }
    if let Some(path) = web::first_account_path(app)? {
        let base = settings.public_url.clone().unwrap_or_else(|| format!("http://{local}"));
        eprintln!(
            "Create the first account with this one-time link: {}{path}",
            base.trim_end_matches('/')
        );
    }
    app.records.defer_checkpoints();
    println!("Listening on http://{local}");
    invocation.block_on(server::serve(app.clone(), listener))
}

fn wants_setup() -> Result<bool> {
    if !question::can_ask() {
        return Ok(false);
    }
    let question = "There is no data yet. Download and import the official sources now? It takes a few minutes. [Y/n]";
    Ok(question::ask(question)?.is_some_and(|answer| matches!(&*answer, "" | "y" | "yes")))
}
