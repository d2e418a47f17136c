//! Native libraries that their makers publish inside Python wheels, of which pip picks this platform's.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, anyhow, ensure};

use crate::base::download::{Hopeless, shipped, with_retries};
use crate::base::progress::Progress;
use crate::base::verify::{Expected, pins};

pub struct Wheel {
    /// For the progress display, such as "ONNX Runtime".
    pub title: &'static str,
    pub package: &'static str,
    pub version: &'static str,
    /// A file under `data/pins/`: one hash a line, for each platform's wheel and for the library in it.
    pub sha256: &'static str,
    /// The library's name, without the platform's prefix and suffix.
    pub library: &'static str,
}

impl Wheel {
    /// The library beside the program, else the one in the cache, with the wheel's licence files beside it.
    /// With `download`, one that is missing from the cache or is not the pinned one is fetched.
    pub fn library(
        &self,
        cache: &Path,
        download: bool,
        progress: &dyn Progress,
    ) -> anyhow::Result<PathBuf> {
        let name = format!("{DLL_PREFIX}{}{DLL_SUFFIX}", self.library);
        if let Some(shipped) = shipped(name.as_ref()) {
            return Ok(shipped);
        }
        let cached = cache.join(format!("{}-{}", self.package, self.version)).join(name);
        let check = || {
            ensure!(cached.is_file(), "{} is missing", cached.display());
            let checked = self.pinned().check_once(&cached, cache);
            checked.with_context(|| format!("{} can't be used", cached.display()))
        };
        if download && check().is_err() {
            progress.begin(&format!("Downloading {}", self.title), 0);
            with_retries(|| self.install(&cached))
                .with_context(|| format!("could not download {}", self.title))?;
        }
        check()?;
        Ok(cached)
    }

    fn pinned(&self) -> Expected<'_> {
        Expected::Pinned {
            hashes: pins(self.sha256).map(|(hash, _)| hash).collect(),
            of: "the pinned release",
        }
    }

    fn install(&self, destination: &Path) -> anyhow::Result<()> {
        let folder = destination.parent().context("the cache has no folder")?;
        let scratch = fs::create_dir_all(folder).and_then(|()| tempfile::tempdir_in(folder));
        let scratch = scratch.map_err(|cause| Hopeless(cause.into()))?;
        let mut wheel = zip::ZipArchive::new(File::open(self.fetch(scratch.path())?)?)?;
        let members: Vec<String> = wheel.file_names().flatten().map(String::from).collect();
        let library = members.iter().find(|member| self.is_library(member));
        let library = library.context("the wheel holds no library")?;
        let licences = members.iter().filter_map(|member| Some((member, licence_name(member)?)));
        let licences = licences.map(|(member, name)| (member, folder.join(name)));
        // The library comes last, so that its presence means that all are there.
        for (member, path) in licences.chain([(library, destination.to_owned())]) {
            let unpacked = scratch.path().join("unpacked");
            std::io::copy(&mut wheel.by_name(member)?, &mut File::create(&unpacked)?)?;
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::rename(unpacked, path)?;
        }
        Ok(())
    }

    /// Downloads the wheel into a folder. pip takes none that lacks one of the hashes.
    fn fetch(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        let hashes: String =
            pins(self.sha256).map(|(hash, _)| format!(" --hash=sha256:{hash}")).collect();
        fs::write(folder.join("pins.txt"), format!("{}=={}{hashes}", self.package, self.version))?;
        let pip = Command::new(if cfg!(windows) { "python" } else { "python3" })
            .args(["-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"])
            // pip's own cache could keep a proxy's page.
            .args(["--no-cache-dir", "--retries=0", "--python-version=3.12"])
            .args(["--require-hashes", "--requirement=pins.txt", "--dest=wheel"])
            .current_dir(folder)
            .stdin(Stdio::null())
            .output()
            .map_err(|cause| Hopeless(anyhow!("could not run Python's pip: {cause}")))?;
        let log = String::from_utf8_lossy(&pip.stderr);
        let complaint = log.lines().rfind(|line| line.starts_with("ERROR")).or(log.lines().last());
        ensure!(pip.status.success(), "pip failed: {}", complaint.unwrap_or_default());
        Ok(fs::read_dir(folder.join("wheel"))?.next().context("pip fetched nothing")??.path())
    }

    /// The file's name may hold a version, before or after the suffix.
    fn is_library(&self, member: &str) -> bool {
        let name = member.rsplit('/').next().unwrap_or(member);
        name.starts_with(&format!("{DLL_PREFIX}{}.", self.library)) && name.contains(DLL_SUFFIX)
    }
}

/// A licence file's path below the wheel's top folder.
fn licence_name(member: &str) -> Option<&str> {
    let (_, name) = member.split_once('/')?;
    let is_licence = ["licen", "notice"].iter().any(|word| name.to_lowercase().contains(word));
    (is_licence && !name.ends_with('/')).then_some(name)
}
