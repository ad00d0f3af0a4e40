//! The marks that one run of `grade` keeps for the next.

use std::fs;

use crate::echoes::{PLAIN, desk};

#[test]
fn a_stored_mark_is_never_damaged_stale_or_shared() {
    let desk = desk(PLAIN, &[1], &[("work/Kim/A.rs", "fn main() { println!(\"1\") }")]);
    assert_eq!(desk.marks(&["--no-sandbox"]).0, "Kim 100");
    let store = desk.path("out/.contest-reports");
    for file in store.read_dir().unwrap().map(|file| file.unwrap().path()) {
        fs::write(&file, fs::read_to_string(&file).unwrap().replace("100.0", "900.0")).unwrap();
    }
    assert_eq!(desk.marks(&["--no-sandbox"]).0, "Kim 100");

    let edits = format!(
        "fn main() {{ std::fs::write({:?}, \"2\\n\").unwrap(); println!(\"2\") }}",
        desk.path("p/1.ans")
    );
    desk.write(&[("work/Kim/A.rs", &edits)]);
    let (marks, said) = desk.marks(&["--no-sandbox"]);
    assert!(marks == "Kim -" && said.contains("1.ans changed"), "{said}");

    let lock = fs::File::create(store.join("lock")).unwrap();
    lock.lock().unwrap();
    assert!(desk.marks(&["--no-sandbox"]).1.contains("another run"));
}
