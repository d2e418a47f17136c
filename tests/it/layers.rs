//! Each folder of `src/` uses only those below it in ARCHITECTURE.md.

use std::path::Path;

use regex::Regex;

#[test]
fn no_folder_uses_one_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let map = std::fs::read_to_string(root.join("ARCHITECTURE.md")).unwrap();
    let listed = Regex::new(r"(?m)^\| `(\w+)/` \|").unwrap();
    let folders: Vec<&str> =
        listed.captures_iter(&map).map(|row| row.extract::<1>().1[0]).collect();
    let path = Regex::new(r"crate::(?:\{([^;]*)\}|(\w+))").unwrap();
    let mut faults = Vec::new();
    for file in walkdir::WalkDir::new(root.join("src")).min_depth(2).into_iter().flatten() {
        let name = file.path().strip_prefix(root.join("src")).unwrap();
        let place = folders.iter().position(|folder| name.starts_with(folder));
        let above = &folders[..place.unwrap_or_else(|| panic!("{name:?} is not on the map"))];
        let code = std::fs::read_to_string(file.path()).unwrap_or_default();
        for used in path.captures_iter(&code).map(|used| used.extract::<1>().1[0]) {
            let heads = used.split(',').filter_map(|part| part.trim().split(':').next());
            faults.extend(
                heads
                    .filter(|head| above.contains(head))
                    .map(|head| format!("{name:?} uses {head}")),
            );
        }
    }
    assert_eq!(faults, Vec::<String>::new());
}
