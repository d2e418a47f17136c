//! Fetching a file whole or not at all.

use std::io::{Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};

use crate::progress::Progress;
use crate::{Error, Result};

const MAX_BYTES: u64 = 2 << 30;
const STALL_LIMIT: Duration = Duration::from_secs(120);

/// Makes TLS available to every HTTP client in the process. They verify against the system's certificate store.
#[expect(
    deprecated,
    reason = "the other provider adds post-quantum key exchange, and minutes to each build"
)]
pub fn enable_tls() {
    rustls::crypto::ring::default_provider().install_default().ok();
}

pub fn download(url: &str, destination: &Path, progress: &dyn Progress) -> Result<()> {
    fetch(url, destination, progress)
        .map_err(|cause| Error::Unavailable(format!("could not download {url}: {cause:#}")))
}

fn fetch(url: &str, destination: &Path, progress: &dyn Progress) -> anyhow::Result<()> {
    enable_tls();
    let client = reqwest::blocking::Client::builder()
        .user_agent(concat!("dutyref/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(Duration::from_secs(15))
        .timeout(STALL_LIMIT)
        .build()?;
    let mut response = client
        .get(url)
        .send()
        .and_then(|response| response.error_for_status())
        .map_err(reqwest::Error::without_url)?;
    let name = destination.file_name().unwrap_or_default().display();
    progress.begin(&format!("Downloading {name}"), response.content_length().unwrap_or(0));

    let folder = destination.parent().context("the destination has no folder")?;
    std::fs::create_dir_all(folder)?;
    let mut partial = tempfile::NamedTempFile::new_in(folder)?;
    let (mut buffer, mut received) = (vec![0; 1 << 16], 0);
    loop {
        let count = response
            .read(&mut buffer)
            .with_context(|| format!("it was cut off after {received} bytes"))?;
        if count == 0 {
            break;
        }
        received += count as u64;
        ensure!(received <= MAX_BYTES, "it is larger than {} GiB", MAX_BYTES >> 30);
        partial.write_all(&buffer[..count])?;
        progress.advance(count as u64);
    }
    partial.as_file().sync_all()?;
    partial.persist(destination)?;
    Ok(())
}
