//! Tests that the right pupil and problem are read from each path, on made-up uploads in many
//! naming schemes.

use std::collections::{BTreeMap, BTreeSet};

use contest_problem::rand::seq::{IndexedRandom, SliceRandom};
use contest_problem::rand::{RngExt, SeedableRng};
use contest_problem::{Problem, Rng};

use super::{OwnedProgram, Owner, Owners, PathLayout, PathList, PathRole, in_shared_folders};
use crate::{Roster, Task};

fn tasks(labels: &[&str]) -> Vec<Task> {
    labels
        .iter()
        .map(|label| Task::new(Problem::new(Default::default()), Some(label)).unwrap())
        .collect()
}

/// Reads `paths` with the problems A and B. `list` is a class list as CSV, or empty for none.
fn owners_of(paths: &[&str], layout: Option<&str>, list: &str) -> Owners {
    owners_with_labels(&["A. Сумма", "B. Площадь"], paths, layout, list)
}

fn owners_with_labels(labels: &[&str], paths: &[&str], layout: Option<&str>, list: &str) -> Owners {
    let listing = PathList {
        paths: paths.iter().map(|path| (path.to_string(), PathRole::Program)).collect(),
    };
    let layout = layout.map(|text| PathLayout::parse(text).unwrap());
    let roster =
        if list.is_empty() { Roster::default() } else { Roster::parse(list.as_bytes()).unwrap() };
    super::read(&listing, &tasks(labels), layout.as_ref(), &roster).unwrap()
}

/// Describes each file as `owner:labels`, such as `Kim:A`. An unclear owner is written as `?` and
/// the suggested name, if any.
fn outline(owners: &Owners) -> String {
    let mut files = Vec::new();
    for reading in &owners.readings {
        let name = |person: usize| owners.people[person].name.clone();
        let owner = match &reading.owner {
            Owner::Known(person) => name(*person),
            Owner::Unclear(unclear) => {
                format!("?{}", unclear.suggestion().map(name).unwrap_or_default())
            }
        };
        let labels: String = reading.tasks.iter().map(|&task| ["A", "B", "C"][task]).collect();
        files.push(format!("{owner}:{labels}"));
    }
    files.join(", ")
}

#[track_caller]
fn assert_reads(layout: Option<&str>, cases: &[(&str, &str)]) {
    for (paths, expected) in cases {
        let paths: Vec<&str> = paths.split(", ").collect();
        assert_eq!(outline(&owners_of(&paths, layout, "")), *expected, "{paths:?}");
    }
}

#[test]
fn every_pupil_comes_back_in_each_layout() {
    // In these patterns N is the name, C the class, I the pupil's ID, R the submission's ID, T the
    // attempt number, and L the problem's label.
    const LAYOUTS: [&str; 16] = [
        "N/L.py",
        "N/L/main.cpp",
        "N.zip/дз/L.pas",
        "N_L.py",
        "N задача L (2).py.txt",
        "L_N.py",
        "L/N.py",
        "C/N/L.py",
        "C/N_L.py",
        "N_I_assignsubmission_file_/L.py",
        "N_I_R_L.py",
        "L - N.py",
        "R-N-L-20261226.cpp",
        "N_T_L.py",
        "L/12-R-N-20260101100000.py",
        "N-00I/L-R-python3-ok.py",
    ];
    let rng = &mut Rng::seed_from_u64(1);
    for layout in LAYOUTS {
        for round in 0..30 {
            let mut files = draw_upload(rng, layout, ["", "работы/"][round % 2]);
            files.shuffle(rng);
            assert_each_author_has_one_row(&files, layout);
        }
    }
}

/// A randomly generated path, with the author and the task that should be read from it.
struct DrawnFile {
    path: String,
    author: usize,
    task: usize,
}

fn paths_of(files: &[DrawnFile]) -> Vec<&str> {
    files.iter().map(|file| &*file.path).collect()
}

fn draw_upload(rng: &mut Rng, layout: &str, wrapper: &str) -> Vec<DrawnFile> {
    let surnames = ["Ким", "Ли", "Әбен", "Kim", "Pak", "Рак", "Oscar", "Ан-Цой"];
    let mut files = Vec::new();
    let mut identities = BTreeSet::new();
    for author in 0..rng.random_range(6..20) {
        // Initials look like labels and numerals, and namesakes differ only in class or number.
        let given = [" А.", " B.", " V.", " В.", " Дина", " Олег"].choose(rng).unwrap();
        let name = format!("{}{given}", surnames.choose(rng).unwrap());
        let class = ["7А", "7Б", "10-b"][author % 3];
        let shown_class = if layout.contains('C') { Some(class) } else { None };
        let shown_id = if layout.contains('I') { Some(author) } else { None };
        if !identities.insert((name.clone(), shown_class, shown_id)) {
            continue;
        }
        let count = rng.random_range(1..=2 + usize::from(layout.contains('T')));
        for &(task, attempt) in &[(0, 1), (1, 1), (0, 2)][..count] {
            let fill = |letter| match letter {
                'N' => name.clone(),
                'C' => class.into(),
                'I' => (100 + author).to_string(),
                'R' => format!("{:06}", files.len()),
                'T' => attempt.to_string(),
                'L' => ["A", "В"][task].into(),
                _ => letter.to_string(),
            };
            let path: String = layout.chars().map(fill).collect();
            files.push(DrawnFile { path: format!("{wrapper}{path}"), author, task });
        }
    }
    files
}

fn assert_each_author_has_one_row(files: &[DrawnFile], layout: &str) {
    let paths = paths_of(files);
    let owners = owners_of(&paths, None, "");
    let mut row_by_author = BTreeMap::new();
    for (DrawnFile { path, author, task }, reading) in files.iter().zip(&owners.readings) {
        let owner =
            reading.owner.known().unwrap_or_else(|| panic!("{layout}: {path} in {paths:?}"));
        assert_eq!(*row_by_author.entry(author).or_insert(owner), owner, "{path} in {paths:?}");
        assert_eq!(reading.tasks, [*task], "{path} in {paths:?}");
    }
    let rows: BTreeSet<_> = row_by_author.values().collect();
    assert_eq!(rows.len(), row_by_author.len(), "{paths:?}");
}

#[test]
fn names_are_read_as_people_write_them() {
    assert_reads(
        None,
        &[
            (
                "Ivanov_A.cpp, B - Ivanov (2).py, ivanov taskB_final.py, main.py",
                "Ivanov:A, Ivanov:B, Ivanov:B, ?:",
            ),
            (
                "Ким Дина_A.py, Дина Ким_B.py, Қали_A.py, Кали_B.py",
                "Ким Дина:A, Ким Дина:B, Қали:A, Қали:B",
            ),
            ("Ким Дина/A.py, Ким Дана/A.py", "Ким Дина:A, Ким Дана:A"),
            ("Ким 7 А/2.py, Ли/B.py", "Ким:, Ли:B"),
            ("9А/Ли/A.py, 9 класс/Ли/B.py, 9А/Ким/A.py", "Ли:A, Ли:B, Ким:A"),
            ("user_1_A.py, user_2_A.py", "user_1:A, user_2:A"),
            ("Ким А.Б./A.py, Ким Б.А./A.py", "Ким А.Б.:A, Ким Б.А.:A"),
            ("01/A.py, 02/src/B.py", "01:A, 02:B"),
            ("Ким/A/main.py", "Ким:A"),
            ("Ли/A.py, Ли (1)/B.py, Ли_A.py, Ким/A.py", "Ли:A, Ли:B, Ли:A, Ким:A"),
            ("Ли/Sum/main.py, Ли/Product/main.py, Ким/Sum/main.py", "Ли:, Ли:, Ким:"),
            ("Ким - сумма.py, Ли - площадь.py", "Ким:A, Ли:B"),
            ("Ким_A.zip/main.py, Ким_B.zip/main.py", "Ким:A, Ким:B"),
            ("A/Ким А.py, A/Ким В.py, B/Ким В.py", "Ким А:A, Ким В:A, Ким В:B"),
            ("A/Kim_A.py, B/Kim_B.py", "Kim:A, Kim:B"),
            ("Ли/summa_A.py, Ли/other_B.py, Ким/summa_A.py", "Ли:A, Ли:B, Ким:A"),
            ("Иванова/Kim_A.py, Иванова/Li_A.py, Иванова/main.py", "Kim:A, Li:A, ?:"),
            ("Sol_A.py, Day_B.py, Kim_A.py", "Sol:A, Day:B, Kim:A"),
            ("Ли 7В.py, Ким 7А B.py", "Ли:, Ким:B"),
            ("Ким задача 2.py, Ким_Б.py, Ли_A_v2.py", "Ким:, Ким:, Ли:A"),
        ],
    );
}

#[test]
fn a_platform_gives_the_name() {
    assert_reads(
        None,
        &[
            (
                "A - Ян Ли.py, A - копия - Ян Ли.py, задача 2 - Дина Ким.py",
                "Ян Ли:A, Ян Ли:A, Дина Ким:",
            ),
            (
                "A/Ли_11_assignsubmission_file/x.py, B/Ли_52_assignsubmission_file/x.py",
                "Ли:A, Ли:B",
            ),
            ("000001-17-A.py, 000002-18-B.py", "17:A, 18:B"),
            ("A/12-000001-Ким%20Дина-20260101100000.py, B/000002-Ли.py", "Ким Дина:A, Ли:B"),
            ("kimdina11_question_700_5001_A.py, anon_12_5002_B.py", "kimdina:A, anon:B"),
        ],
    );
}

#[test]
fn a_name_that_may_be_misread_is_a_question() {
    assert_reads(
        None,
        &[
            ("Ivanov_I.py, Ivanov_P.py, Ivanov_A.py", "Ivanov_I:, Ivanov_P:, ?:A"),
            ("Иванов_A.py, Иванов Пётр_B.py", "?Иванов Пётр:A, Иванов Пётр:B"),
            (
                "Ли/A.py, late/Ли/A.py, late/Ан/A.py, Пак/Ли_B.py, Пак/A.py",
                "Ли:A, ?Ли:A, ?:A, ?Ли:B, Пак:A",
            ),
            ("Ким А.py, Ким В.py, Ли Д.py", "?Ким А:A, ?Ким В:B, Ли Д:"),
            ("Ким А/main.py, Ким В/main.py, Ли Д/A.py", "?Ким А:A, ?Ким В:B, Ли Д:A"),
            (
                "Ли/A.py, Telegram Desktop/Ан Саша B.py, Опоздавшие/Ян Аян/A.py",
                "Ли:A, ?Ан Саша:B, ?Ян Аян:A",
            ),
            ("Ким Дина 1.py, Ким Дина 2.py, Ли_A.py", "?Ким Дина:, ?Ким Дина:, Ли:A"),
            ("Ким Дина A.py, Ким Дина 3 задача.py", "Ким Дина:A, ?Ким Дина:"),
            ("Ким Дина/A.py, Kim Dina/B.py, Ким Д/B.py", "Ким Дина:A, ?Ким Дина:B, ?Ким Дина:B"),
            ("Ли/A.py, Ким/A.py, draft.py", "Ли:A, Ким:A, ?:"),
            ("7А/Ли/A.py, 7Б/Ли/A.py, Ли_B.py", "Ли:A, Ли:A, ?:B"),
        ],
    );
}

#[test]
fn a_folder_with_two_names_for_one_problem_is_shared() {
    let is_shared = |paths: &[&str]| {
        let readings = owners_of(paths, None, "").readings;
        let programs = readings.iter().map(|reading| OwnedProgram {
            person: reading.owner.known().unwrap(),
            task: 0,
            other_words: &reading.other_words,
        });
        !in_shared_folders(&programs.collect::<Vec<_>>()).is_empty()
    };
    assert!(is_shared(&["Семей/Ли.py", "Семей/Ким.py", "Тараз/Пак.py"]));
    assert!(is_shared(&["semey/li/A.py", "semey/kim/A.py", "taraz/pak/A.py"]));
    assert!(!is_shared(&["Ли/A.py", "Ли/proba.py", "Ли/proba_2.py", "Ким/A.py"]));
    assert!(!is_shared(&[
        "Ли/sum.py",
        "Ли/max.py",
        "Ан/sum.py",
        "Ан/max.py",
        "Ян/sum.py",
        "Ян/max.py"
    ]));
}

#[test]
fn a_layout_says_where_the_name_stands() {
    assert_reads(
        Some("*-{pupil}-{problem}-*"),
        &[("x-Kim-A-1.py, y-Li_2-B-z.py, odd.py", "Kim:A, Li_2:B, ?:")],
    );
    assert_reads(Some("{pupil}_{problem}.py"), &[("Kim_1_A.py, Kim_2_A.py", "Kim_1:A, Kim_2:A")]);
    assert_reads(
        Some("{pupil}~{problem}"),
        &[("KimA.py, Dina b.py, Li_x.py", "Kim:A, Dina:B, Li:")],
    );
    assert_reads(
        Some("{class}/{pupil}/*"),
        &[("w/Семей/Ли/A.py, w/Семей/Ким/B.py, w/Тараз/Ан/x/A.py", "Ли:A, Ким:B, Ан:A")],
    );
    assert_reads(Some("{pupil}"), &[("Ким А.py, Ким В.py", "Ким А:, Ким В:")]);
}

#[test]
fn a_label_is_read_as_people_write_it() {
    let read =
        |labels: &[&str], paths: &[&str]| outline(&owners_with_labels(labels, paths, None, ""));
    assert_eq!(
        read(&["1", "2"], &["Ким_01.py", "user_1/2.py", "Ли/v2.py"]),
        "Ким:A, user_1:B, Ли:"
    );
    assert_eq!(read(&["1A", "2A"], &["Ким/1A.py", "Ли/2а.py"]), "Ким:A, Ли:B");
    assert_eq!(
        read(&["A", "B", "C"], &["Ким/В.py", "Ли/задача с массивом.py", "Ан/С.py"]),
        "Ким:BC, Ли:, Ан:C"
    );
}

/// To make this hard, some authors are left off the class list, and the outer folder may be named
/// for a teacher who has a pupil's surname.
#[test]
fn a_file_never_counts_for_anyone_but_its_author() {
    // N is the whole name and R the same reversed, S the surname, J the name run together, C the
    // class, I the pupil's number, and L the label.
    const LAYOUTS: [&str; 10] = [
        "N/L.py",
        "R_L.py",
        "C/N/L.py",
        "L/N.py",
        "N.zip/дз/L.py",
        "R_I_assignsubmission_file/L.py",
        "J_I_5001_L.py",
        "L - R.py",
        "S/L.py",
        "N/Домашняя Работа/L.py",
    ];
    const WRAPPERS: [&str; 6] =
        ["", "работы/", "7А Иванова/", "Иванова/Урок 3/", "Telegram Desktop/", "Иванова Алия/"];
    let rng = &mut Rng::seed_from_u64(2);
    for layout in LAYOUTS {
        for round in 0..48 {
            let people = draw_people(rng, layout.contains('S'));
            let files = draw_files(rng, layout, WRAPPERS[round % WRAPPERS.len()], &people);
            assert_owners_with_list(&files, &people, |author| round < 24 || author % 3 != 2);
            assert_owners_without_list(&files, &people);
        }
    }
}

struct DrawnPerson {
    surname: &'static str,
    given: &'static str,
}

impl DrawnPerson {
    fn name(&self) -> String {
        format!("{} {}", self.surname, self.given)
    }
}

/// Picks seven different people at random. If `has_surnames_alone`, their surnames differ too.
fn draw_people(rng: &mut Rng, has_surnames_alone: bool) -> Vec<DrawnPerson> {
    let surnames = ["Ким", "Ли", "Ли-Пак", "Иванова", "Иванов", "Сейтқали", "Максим", "Pak"];
    let mut people = BTreeMap::new();
    while people.len() < 7 {
        let surname = *surnames.choose(rng).unwrap();
        let given = *["Дина", "Олег", "Әсел", "Алия", "Max"].choose(rng).unwrap();
        people.insert(
            (surname, if has_surnames_alone { "" } else { given }),
            DrawnPerson { surname, given },
        );
    }
    people.into_values().collect()
}

/// Makes two files for each person. In about half of the paths, Russian letters replace Kazakh
/// ones.
fn draw_files(
    rng: &mut Rng,
    layout: &str,
    wrapper: &str,
    people: &[DrawnPerson],
) -> Vec<DrawnFile> {
    let mut files = Vec::new();
    for (author, person) in people.iter().enumerate() {
        for (task, label) in ["A", "B"].into_iter().enumerate() {
            let mut path = fill_in(layout, person, author, label);
            if rng.random() {
                path = path.replace('қ', "к").replace('Ә', "А");
            }
            files.push(DrawnFile { path: format!("{wrapper}{path}"), author, task });
        }
    }
    files
}

fn fill_in(layout: &str, person: &DrawnPerson, number: usize, label: &str) -> String {
    let DrawnPerson { surname, given } = person;
    let fill = |letter| match letter {
        'N' => format!("{surname} {given}"),
        'R' => format!("{given} {surname}"),
        'S' => surname.to_string(),
        'J' => format!("{surname}{given}").replace('-', "").to_lowercase(),
        'C' => ["7А", "7Б"][number % 2].into(),
        'I' => (100 + number).to_string(),
        'L' => label.into(),
        _ => letter.to_string(),
    };
    layout.chars().map(fill).collect()
}

/// Asserts that each listed author owns their files, and that unlisted authors' files have no
/// owner.
fn assert_owners_with_list(
    files: &[DrawnFile],
    people: &[DrawnPerson],
    is_listed: impl Fn(usize) -> bool,
) {
    let listed = (0..people.len()).filter(|&author| is_listed(author));
    let list: String = listed.map(|author| people[author].name() + "\n").collect();
    let owners = owners_of(&paths_of(files), None, &list);
    for (DrawnFile { path, author, .. }, reading) in files.iter().zip(&owners.readings) {
        let owner = reading.owner.known().map(|pupil| owners.people[pupil].name.clone());
        let expected = if is_listed(*author) { Some(people[*author].name()) } else { None };
        assert_eq!(owner, expected, "{path} by {list}");
    }
}

/// Asserts that the people found match the authors one to one. An owner may be unclear only if the
/// surname is part of the double surname `Ли-Пак`.
fn assert_owners_without_list(files: &[DrawnFile], people: &[DrawnPerson]) {
    let paths = paths_of(files);
    let owners = owners_of(&paths, None, "");
    let mut author_by_row = BTreeMap::new();
    for (DrawnFile { path, author, .. }, reading) in files.iter().zip(&owners.readings) {
        match reading.owner.known() {
            Some(row) => {
                assert_eq!(*author_by_row.entry(row).or_insert(author), author, "{paths:?}")
            }
            None => {
                assert!(["Ли", "Пак"].contains(&people[*author].surname), "{path} in {paths:?}")
            }
        }
    }
    let authors: BTreeSet<_> = author_by_row.values().collect();
    assert_eq!(authors.len(), author_by_row.len(), "{paths:?}");
}

#[test]
fn a_list_decides_whose_a_file_is() {
    let list = "ФИО;логин;класс\nКим Дина Ерлановна;dina2011;7А\nКим Алия;;7А\nЯн Пётр;;7А\nЛи Олег;;7А\nЛи Олег;;7Б\nPak Max;;7А";
    for (path, expected) in [
        ("dina2011_A.py", "Ким Дина Ерлановна:A"),
        ("Дина Ким B.py", "Ким Дина Ерлановна:B"),
        ("Ким Д.Е. A.py", "Ким Дина Ерлановна:A"),
        ("Ким А B.py", "Ким Алия:B"),
        ("Ким_А.py", "?:A"),
        ("Ким Олег_A.py", "?:A"),
        ("Ян И_A.py", "?Ян Пётр:A"),
        ("Флешка/B/петр_ян.py", "Ян Пётр:B"),
        ("Ян/Max.py", "Ян Пётр:"),
        ("7А/max.py", "?Pak Max:"),
        ("8Б/Ян/A.py", "?Ян Пётр:A"),
        ("Ян В/A.py", "?Ян Пётр:A"),
        ("Ян В. A.py", "?Ян Пётр:A"),
        ("Ян Петя/Ян_A.py", "?Ян Пётр:A"),
        ("Ян Пётр/ян_про_числа.py", "Ян Пётр:"),
        ("Ян Пётр/Pak Max A.py", "?:A"),
        ("Ян Пётр/Kim Dina A.py", "?:A"),
        ("Ким Дина/Алия A.py", "?:A"),
        ("Смирнов Олег/A.py", "?:A"),
        ("pakmax_11_5001_A.py", "Pak Max:A"),
        ("7Б/Ли Олег/площадь.py", "Ли Олег:B"),
        ("Ли Олег/A.py", "?:A"),
    ] {
        let owners = outline(&owners_of(&[path, "main.py"], None, list));
        assert_eq!(owners.strip_suffix(", ?:"), Some(expected), "{path}");
    }
}

#[test]
fn a_pupil_with_work_is_not_suggested_for_her_brothers() {
    let owners = owners_of(&["Ким Дина/A.py", "Денис Ким/A.py", "Kim Dina/B.py"], None, "Ким Дина");
    assert_eq!(outline(&owners), "Ким Дина:A, ?:A, ?Ким Дина:B");
}

#[test]
fn a_surname_that_is_another_pupils_given_name_is_a_question() {
    let owners = owners_of(&["Алихан/A.py", "Марат/A.py"], None, "Марат Алихан\nАлихан Ерлан");
    assert_eq!(outline(&owners), "?:A, Марат Алихан:A");
}
