//! The page that walks through a whole round, in each of its languages.

use crate::harness::*;

/// Writes each file that the page shows: a path in backticks, and then a block with its text.
fn write_files_of(page: &str, dir: &TestDir) {
    let pieces: Vec<&str> = page.split("`\n\n```").collect();
    for pair in pieces.windows(2) {
        let path = pair[0].rsplit('`').next().unwrap();
        let (_language, rest) = pair[1].split_once('\n').unwrap();
        if path.contains('/') {
            dir.put(path, rest.split("\n``").next().unwrap().to_string() + "\n");
        }
    }
}

fn follow(page_name: &str, title: &str) {
    let page = own_file(page_name);
    let dir = TestDir::new(&[]);
    write_files_of(&page, &dir);
    let commands: Vec<&str> =
        page.lines().filter_map(|line| line.strip_prefix("$ contest ")).collect();
    assert_eq!(commands.len(), 5);
    for command in commands {
        let leaves_a_question =
            command.starts_with("grade") && !command.contains("--accept-suggestions");
        dir.run(command, if leaves_a_question { 2 } else { 0 });
    }
    has(dir.read("round.html"), &[title, "2024"]);
    let table = dir.read("results/results.csv").replace(';', ",");
    let points: Vec<&str> =
        table.lines().skip(1).map(|row| row.split_once(',').unwrap().1).collect();
    assert_eq!(points, ["0,100,100", "100,0,100"]);
    assert!(dir.path("ejudge/A.zip").exists() && dir.path("ejudge/B.zip").exists());
}

#[test]
#[ignore = "needs Python and Landlock"]
fn the_english_page_ends_with_the_marks_that_it_promises() {
    follow("docs/round.md", "A. Leap Year");
}

#[test]
#[ignore = "needs Python and Landlock"]
fn the_russian_page_ends_with_the_marks_that_it_promises() {
    follow("docs/round.ru.md", "A. Високосный год");
}

#[test]
#[ignore = "needs Python and Landlock"]
fn the_kazakh_page_ends_with_the_marks_that_it_promises() {
    follow("docs/round.kk.md", "A. Кібісе жыл");
}
