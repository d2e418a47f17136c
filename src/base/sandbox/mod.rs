//! Running untrusted work in a child process, with limits on its time, its memory and what it can reach.
//!
//! The child is this program, run as `dutyref job NAME`. It reads a line of limits and then its input,
//! and writes a status byte and then its output or its refusal.

mod confinement;

use std::io::{BufRead, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

const DONE: u8 = b'+';
const REFUSED: u8 = b'-';
const FAULT: u8 = b'!';

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
    pub output_bytes: usize,
}

/// Runs a job of `cli::jobs`, and blocks until it ends. A job that refuses its input, crashes or
/// passes a limit gives `Error::Invalid`, with a whole sentence. It can write to no file. On Linux it
/// can open no socket, and read only `readable` and the system's libraries and fonts.
pub fn run(job: &str, input: &[u8], limits: Limits, readable: &[PathBuf]) -> Result<Vec<u8>> {
    let header = serde_json::to_string(&(limits, readable))? + "\n";
    let mut child = Command::new(std::env::current_exe()?)
        .args(["job", job])
        .env_clear()
        .env("RAYON_NUM_THREADS", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        // A parser's panic may quote the text that it was reading.
        .stderr(Stdio::null())
        .spawn()
        .context("could not start a child process")?;
    let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");

    let output = std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        scope.spawn(move || {
            // A child that has died takes no input, and its silence is reported below.
            stdin.write_all(header.as_bytes()).and_then(|()| stdin.write_all(input)).ok();
            drop(stdin);
            let mut output = Vec::new();
            let read = stdout.take(limits.output_bytes as u64 + 2).read_to_end(&mut output);
            sender.send(read.map(|_| output)).ok();
        });
        let output = receiver.recv_timeout(limits.time);
        if !matches!(&output, Ok(Ok(output)) if output.len() <= limits.output_bytes + 1) {
            child.kill().ok();
        }
        output
    });
    let ended_well = child.wait()?.success();

    let stopped = |why: String| Error::Invalid(format!("The work was stopped because {why}."));
    let output = output
        .map_err(|_| stopped(format!("it took more than {} s", limits.time.as_secs_f32())))??;
    match output.split_first() {
        Some((_, result)) if result.len() > limits.output_bytes => {
            Err(stopped(format!("its result is larger than {} kB", limits.output_bytes >> 10)))
        }
        Some((&DONE, result)) if ended_well => Ok(result.to_vec()),
        Some((&REFUSED, cause)) => Err(Error::invalid(String::from_utf8_lossy(cause))),
        Some((&FAULT, cause)) => Err(anyhow!("{job}: {}", String::from_utf8_lossy(cause)).into()),
        _ => Err(stopped(format!(
            "its input is damaged or takes more than {} MB of memory",
            limits.memory_bytes >> 20
        ))),
    }
}

/// The child's side of `run`.
pub fn serve(work: fn(&[u8]) -> Result<Vec<u8>>) -> Result<()> {
    let (mut stdin, mut header, mut input) = (std::io::stdin().lock(), String::new(), Vec::new());
    stdin.read_line(&mut header)?;
    let (limits, readable): (Limits, Vec<PathBuf>) = serde_json::from_str(&header)?;
    confinement::apply(limits, &readable)?;
    stdin.read_to_end(&mut input)?;
    let (status, output) = match work(&input) {
        Ok(output) => (DONE, output),
        Err(fault @ Error::Internal(_)) => (FAULT, fault.to_string().into_bytes()),
        Err(refusal) => (REFUSED, refusal.to_string().into_bytes()),
    };
    let mut stdout = std::io::stdout().lock();
    stdout.write_all(&[status])?;
    stdout.write_all(&output)?;
    Ok(stdout.flush()?)
}
