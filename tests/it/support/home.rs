//! A home folder, and the real program run in it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};

use dutyref::app::config::Config;
use dutyref::app::{App, Context};
use dutyref::base::progress::Silent;
use dutyref::records::Caller;
use serde_json::Value;

use super::{Server, real_data};

/// Holds every test's folder, and is emptied at the start of a run.
static SCRATCH: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("homes");
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
});

/// Built once, since embedding takes a moment.
static SAMPLE: LazyLock<Home> = LazyLock::new(|| {
    let home = Home::empty();
    let reply = home.json(&["search", "repair engines"]);
    assert_eq!(reply["mode"], "hybrid", "the tests need the real model: {}", home.ok(&["status"]));
    home
});

static REAL: LazyLock<Home> = LazyLock::new(|| {
    let (data, home) = (real_data(), Home::sample());
    home.ok(&["import", data.join("current").to_str().unwrap()]);
    home
});

pub struct Home {
    folder: tempfile::TempDir,
}

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Home {
    pub fn empty() -> Self {
        let home = Self { folder: tempfile::tempdir_in(&*SCRATCH).unwrap() };
        home.configure("");
        home
    }

    /// A home of its own that holds the built-in sample.
    pub fn sample() -> Self {
        SAMPLE.copy()
    }

    /// The sample, shared with other tests: only for those that change nothing.
    pub fn shared() -> &'static Self {
        &SAMPLE
    }

    /// The publishers' real files, imported once and shared.
    pub fn real() -> &'static Self {
        &REAL
    }

    pub fn copy(&self) -> Self {
        let copy = Self::empty();
        for file in self.files() {
            copy.write(file.strip_prefix(self.path()).unwrap(), fs::read(&file).unwrap());
        }
        copy
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Every file under the home.
    pub fn files(&self) -> Vec<PathBuf> {
        walkdir::WalkDir::new(self.path())
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| entry.into_path())
            .collect()
    }

    /// Writes a file under the home, and returns its path.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> String {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path.display().to_string()
    }

    /// Replaces the home's `config.toml`.
    pub fn configure(&self, settings: &str) -> &Self {
        self.write("config.toml", settings);
        self
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dutyref"));
        command
            .env_remove("DUTYREF_TOKEN")
            .env_remove("DUTYREF_CONFIG")
            .env("DUTYREF_HOME", self.path());
        command.args(arguments).current_dir(self.path()).stdin(Stdio::null());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments), "")
    }

    /// The output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> String {
        let run = self.run(arguments);
        assert_eq!(run.code, Some(0), "{arguments:?} failed: {}", run.stderr);
        run.stdout
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.ok(&[&["--json"], arguments].concat())).unwrap()
    }

    /// The message of a command that must fail, and not by a panic.
    #[track_caller]
    pub fn fails(&self, arguments: &[&str]) -> String {
        let run = self.run(arguments);
        assert!(
            matches!(run.code, Some(1 | 2)),
            "{arguments:?} ended with {:?}: {}{}",
            run.code,
            run.stdout,
            run.stderr
        );
        run.stderr
    }

    /// Adds an account that is named after its one role, and returns its token.
    pub fn token_for(&self, role: &str) -> String {
        self.json(&["user", "add", role, "--role", role])["token"].as_str().unwrap().into()
    }

    pub fn serve(&self) -> Server {
        Server::start(self, self.command(&["serve", "--port", "0"]))
    }

    /// Serves under the limit that these arguments of the shell's `ulimit` set.
    pub fn serve_within(&self, limit: &str) -> Server {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!(r#"ulimit {limit} && exec "$0" serve --port 0"#)]);
        shell.arg(env!("CARGO_BIN_EXE_dutyref")).env("DUTYREF_HOME", self.path());
        shell.env_remove("DUTYREF_CONFIG").stdin(Stdio::null());
        Server::start(self, shell)
    }

    /// A public tool's reply, called in the test's own process.
    #[track_caller]
    pub fn tool(&self, name: &str, arguments: Value) -> Value {
        serde_json::from_str(
            &(dutyref::tools::find(name).unwrap().call)(&self.context(), arguments).unwrap().json,
        )
        .unwrap()
    }

    /// An anonymous context in the test's own process, for tests that make thousands of calls.
    pub fn context(&self) -> Context {
        App::new(Config::load(None, Some(self.path())).unwrap(), Arc::new(Silent))
            .context(Caller::Anonymous)
            .unwrap()
    }
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { code: output.status.code(), stdout, stderr }
    }
}
