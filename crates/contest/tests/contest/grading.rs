//! A class's work on our own problems, as it really arrives.

use std::io::{Cursor, Write};

use serde_json::json;

use crate::harness::*;

const GRADE: &str = "grade --out out --no-sandbox --time-limit 30";

#[test]
fn a_folder_for_each_pupil() {
    let right = own_file("problems/runner-up/solutions/short.rs");
    let wrong = own_file("problems/runner-up/solutions/wrong/counts_from_zero.rs");
    let ties =
        own_file("problems/oscar-votes/solutions/short.rs").replace("top.len() == 1", "true");
    let dir = TestDir::new(&[
        ("class/7B/Әлия/В.rs.txt", &wrong),
        ("class/7B/Әлия/В (2).rs", &right),
        ("class/7B/Әлия/main.rs", &(ties + "// </pre><script>")),
        ("class/7B/=Ким/notes.docx", ""),
        ("class/7B/Ли/x.sh", "echo '?'"),
        ("class/7B/Ли/b.rs", &wrong),
        ("class/7B/Пак/photo.jpg", ""),
        ("class/__MACOSX/7B/._b.rs", ""),
    ]);
    dir.put("class/7B/=Ким/B/main.rs", dir.run("bundle runner --files input.txt output.txt", 0));
    let line = &format!("{GRADE} class --problem B=runner --lang ru");
    // Two pupils handed in the same wrong program.
    dir.says(line, 2, &["6/6 ", "Ли/x.sh"]);
    let rows = "Әлия;100;97;197\nКим;100;не проверено;100\nЛи;0;не проверено;0\nПак;не проверено;не проверено;0\n";
    assert_eq!(dir.table(), format!("name;runner-up;oscar-votes;total\n{rows}"));
    assert_eq!(dir.results()["unclear"], json!(["Ли/x.sh"]));
    assert_eq!(dir.results()["not_judged"], json!(["=Ким/notes.docx", "Пак/photo.jpg"]));
    assert_eq!(each(&dir.results()["skipped"], "reason"), ["litter"]);

    let own =
        has(dir.read("out/pupils/Әлия.html"), &["counts-from-zero", "22111", "&lt;script&gt;"]);
    assert!(!own.contains("<script") && !own.contains("Ким") && !own.contains("Ли/"));
    has(dir.read("out/pupils/Ким.html"), &["input.txt, output.txt"]);
    has(dir.read("out/index.html"), &["Ли, Әлия"]);
    dir.refuses(line, "--force");
}

#[test]
fn a_folder_for_each_problem() {
    let files = ["В/Ким.sh", "В/Ким_oscar.sh", "В/Ли.sh", "oscar/Ли/main.sh", "list.txt"];
    let dir = TestDir::new(&[("alone/Oscar/runner.sh", "")]);
    files.iter().for_each(|file| dir.put(&format!("class/7B/{file}"), ""));
    let rows =
        ["Ким  runner-up    В/Ким.sh", "Ким  ?            В/Ким_oscar.sh", "Ли   oscar-votes"];
    dir.says("grade class --list --problem B=runner", 0, &rows);
    dir.says("grade alone --list", 0, &["Oscar  runner-up"]);
}

#[test]
fn flat_files_in_a_zip_from_russian_windows() {
    let dir = TestDir::echoes(PLAIN, [1], &[]);
    let options = zip::write::SimpleFileOptions::default();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["w\\QQQ_A.sh", "w\\Petrov_A.pas", "../../Escape_A.sh"] {
        zip.start_file(name, options).unwrap();
        zip.write_all(b"cat").unwrap();
    }
    zip.add_symlink("w/Link_A.sh", "../class.zip", options).unwrap();
    let mut bytes = zip.finish().unwrap().into_inner();
    while let Some(at) = bytes.windows(3).position(|three| three == b"QQQ") {
        bytes[at..at + 3].copy_from_slice(b"\x8A\xA8\xAC");
    }
    dir.put("class.zip", bytes);
    let mut command = dir.command(&format!("{GRADE} class.zip --problem A=./p"));
    assert_eq!(dir.finish(command.env("PATH", dir.without_pascal())).0, 2);
    let unjudged = "Escape,not judged,0\nLink,not judged,0\nPetrov,not judged,0\n";
    assert_eq!(dir.table(), format!("name,A,total\n{unjudged}Ким,100,100\n"));
}
