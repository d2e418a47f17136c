//! The sample's files, changed just enough to be imported as real data.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use super::Home;

pub struct Sources {
    folder: Home,
}

impl Sources {
    pub fn copied() -> Self {
        let (sample, folder) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/sample"), Home::empty());
        for entry in walkdir::WalkDir::new(&sample)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            let text = fs::read_to_string(entry.path())
                .unwrap()
                .replace("O*NET sample Database", "O*NET 30.3 Database");
            folder.write(
                Path::new("sources").join(entry.path().strip_prefix(&sample).unwrap()),
                text + "\n",
            );
        }
        Self { folder }
    }

    /// The path of one file or folder; of all of them, for an empty name.
    pub fn path(&self, name: &str) -> String {
        self.folder.path().join("sources").join(name).display().to_string()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        self.folder.write(self.path(name), contents)
    }

    /// Replaces the first `old` in a file, and returns the file's path.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) -> String {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replacen(old, new, 1))
    }
}

impl Home {
    /// Imports the sample without the lines of O*NET that hold `mark`.
    pub fn import_without(&self, mark: &str) {
        let sources = Sources::copied();
        for entry in fs::read_dir(sources.path("onet")).unwrap() {
            let name = format!("onet/{}", entry.unwrap().file_name().display());
            let all = sources.read(&name);
            let kept: Vec<_> = all.lines().filter(|line| !line.contains(mark)).collect();
            sources.write(&name, kept.join("\n"));
        }
        self.ok(&["import", &sources.path("")]);
    }
}

pub fn zip_of<N: ToString, C: AsRef<[u8]>>(members: impl IntoIterator<Item = (N, C)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in members {
        zip.start_file(name.to_string(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
