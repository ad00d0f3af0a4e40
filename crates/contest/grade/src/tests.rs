//! Made-up classes in each layout.

use std::collections::{BTreeMap, BTreeSet};

use contest_problem::rand::seq::{IndexedRandom, SliceRandom};
use contest_problem::rand::{RngExt, SeedableRng};
use contest_problem::{Problem, Rng};

use crate::upload::Submission;
use crate::work::Work;
use crate::{Class, PathPattern, Roster, Task, Upload};

fn class(paths: &[impl AsRef<str>], pattern: Option<&str>, roster: &Roster) -> Class {
    let tasks = [("A", "big pens"), ("B", "many votes")].map(|(label, name)| {
        let mut task = Task::new(Problem::new(Default::default()), Some(label)).unwrap();
        task.names = vec![crate::words(name), crate::words(name).split_off(1)];
        task
    });
    let mut upload = Upload::default();
    upload.submissions = paths
        .iter()
        .map(|path| Submission {
            path: path.as_ref().into(),
            source: Err(String::new()),
            parts: Vec::new(),
        })
        .collect();
    Class::new(upload, &tasks, pattern.map(|text| PathPattern::parse(text).unwrap()), roster)
        .unwrap()
}

/// For each file, its pupil and the labels that it may be for.
fn read(paths: &str, pattern: Option<&str>) -> String {
    let class = class(&paths.split(", ").collect::<Vec<_>>(), pattern, &Roster::default());
    let one = |work: &crate::work::Work| {
        let labels: String = work.tasks.iter().map(|&task| ["A", "B"][task]).collect();
        format!("{}:{labels}", work.pupil.map_or("?", |pupil| &class.pupils[pupil].name))
    };
    class.work.iter().map(one).collect::<Vec<_>>().join(", ")
}

#[test]
fn every_pupil_comes_back_in_each_layout() {
    // N is the name, C the class, I the pupil's number, R the run's, T the attempt's, and L the label.
    const LAYOUTS: [&str; 14] = [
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
    ];
    let surnames = ["Ким", "Ли", "Әбен", "Kim", "Pak", "Рак", "Oscar", "Ли-Пак"];
    let rng = &mut Rng::seed_from_u64(1);
    for (layout, wrapper) in LAYOUTS.iter().flat_map(|layout| {
        ["", "работы/"].repeat(15).into_iter().map(move |wrapper| (layout, wrapper))
    }) {
        let mut files = Vec::new();
        let mut taken = BTreeSet::new();
        for pupil in 0..rng.random_range(6..20) {
            // Initials look like labels and numerals, and namesakes differ only in class or number.
            let given = [" А.", " B.", " V.", " В.", " Дина", " Олег"].choose(rng).unwrap();
            let name = format!("{}{given}", surnames.choose(rng).unwrap());
            let class = ["7А", "7Б", "10-b"][pupil % 3];
            if !taken.insert((
                name.clone(),
                layout.contains('C').then_some(class),
                layout.contains('I').then_some(pupil),
            )) {
                continue;
            }
            for (task, attempt) in [(0, 1), (1, 1), (0, 2)]
                .into_iter()
                .take(rng.random_range(1..=2 + usize::from(layout.contains('T'))))
            {
                let fill = |letter| match letter {
                    'N' => name.clone(),
                    'C' => class.into(),
                    'I' => (100 + pupil).to_string(),
                    'R' => format!("{:06}", files.len()),
                    'T' => attempt.to_string(),
                    'L' => ["A", "В"][task].into(),
                    _ => letter.to_string(),
                };
                files.push((
                    wrapper.to_string() + &layout.chars().map(fill).collect::<String>(),
                    pupil,
                    task,
                ));
            }
        }
        files.shuffle(rng);
        let class =
            class(&files.iter().map(|file| &file.0).collect::<Vec<_>>(), None, &Roster::default());
        let mut rows = BTreeMap::new();
        for ((path, pupil, task), work) in files.iter().zip(&class.work) {
            assert_eq!(
                (*rows.entry(pupil).or_insert(work.pupil), &work.tasks[..]),
                (work.pupil, &[*task][..]),
                "{layout}: {path} in {files:?}"
            );
        }
        let names: BTreeSet<_> =
            rows.values().map(|row| &class.pupils[row.unwrap()].name).collect();
        assert_eq!(
            (names.len(), class.pupils.len()),
            (taken.len(), taken.len()),
            "{layout}: {files:?}"
        );
    }
}

#[test]
fn names_are_read_as_people_write_them() {
    for (paths, expected) in [
        ("Ivanov_I.py, Ivanov_P.py, Ivanov_A.py", "Ivanov_I:AB, Ivanov_P:AB, Ivanov_A:AB"),
        ("Kim_V_A.py, Kim_A.py, Kim_C.py", "Kim_V:A, Kim:A, Kim_C:AB"),
        (
            "Ivanov_A.cpp, B - Ivanov (2).py, ivanov taskB_final.py, main.py",
            "Ivanov:A, Ivanov:B, Ivanov:B, ?:AB",
        ),
        ("user_1_A.py, user_2_A.py", "user_1:A, user_2:A"),
        ("Ким А/Ким А.py, Ли/B.py, Ли_A.py", "Ким А:AB, Ли:B, Ли:A"),
        ("01/A.py, 02/src/B.py", "01:A, 02:B"),
        ("Ким/A/main.py", "Ким:A"),
        (
            "Семей/Ли/A.py, Семей/Ким/A.py, Тараз/Пак/A.py, Тараз/Цой/A.py",
            "Ли:A, Ким:A, Пак:A, Цой:A",
        ),
        (
            "Ли/Sum/main.py, Ли/Product/main.py, Ким/Sum/main.py, Ким/Product/main.py",
            "Ли:AB, Ли:AB, Ким:AB, Ким:AB",
        ),
        ("Ким - сумма.py, Ли - сумма.py", "Ким - сумма:AB, Ли - сумма:AB"),
        ("A (1) - Дина Ким.py, main - Олег Ли.py, x - dina.py", "Дина Ким:A, Олег Ли:AB, dina:AB"),
        ("Ким_A.zip/main.py, Ким_B.zip/main.py", "Ким:A, Ким:B"),
        ("Ким А.py, Ким В.py, Ли Д.py", "Ким А:AB, Ким В:AB, Ли Д:AB"),
        ("Ivanov_A.py, Ivanov_B.py, Ivanov_I.py", "Ivanov_A:AB, Ivanov_B:AB, Ivanov_I:AB"),
        ("А Ким.py, В Ким.py, Д Ли.py", "А Ким:AB, В Ким:AB, Д Ли:AB"),
        ("Ким А/main.py, Ким В/main.py, Ли Д/main.py", "Ким А:AB, Ким В:AB, Ли Д:AB"),
        ("A/Ким А.py, A/Ким В.py, B/Ким В.py", "Ким А:A, Ким В:A, Ким В:B"),
        ("A/Kim_A.py, B/Kim_B.py", "Kim:A, Kim:B"),
        ("Алматы/Li_A.py, Алматы/Kim_A.py, Астана/Pak_A.py", "Li:A, Kim:A, Pak:A"),
        ("000001-17-A.py, 000002-18-B.py", "17:A, 18:B"),
        ("Sol_A.py, Day_B.py, Kim_A.py", "Sol:A, Day:B, Kim:A"),
        ("Ли 7В.py, Ким 7А.py", "Ли 7В:AB, Ким 7А:AB"),
        ("Ли 7В A.py, Ким 7А B.py", "Ли 7В:A, Ким 7А:B"),
    ] {
        assert_eq!(read(paths, None), expected, "{paths}");
    }
    assert_eq!(
        read("x-Kim-A-1.py, y-Li_2-B-z.py, odd.py", Some("*-{pupil}-{problem}-*")),
        "Kim:A, Li_2:B, ?:AB"
    );
    assert_eq!(read("Kim_1_A.py, Kim_2_A.py", Some("{pupil}_{problem}.py")), "Kim_1:A, Kim_2:A");
}

/// The patterns that the notes suggest.
fn suggested(class: &Class) -> Vec<&str> {
    let patterns = class.notes.iter().filter_map(|note| note.split_once("--layout '"));
    patterns.map(|(_, pattern)| pattern.trim_end_matches('\'')).collect()
}

#[test]
fn a_second_reading_is_named_with_the_flag_that_gives_it() {
    for (paths, otherwise) in [
        ("Kim_1_A.py, Kim_2_A.py", "Kim_1:A, Kim_2:A"),
        ("Ким А.py, Ким В.py", "Ким А:AB, Ким В:AB"),
        ("Kim_A.py, Kim_B.py, Kim_C.py", "Kim_A:AB, Kim_B:AB, Kim_C:AB"),
        ("Ким А.py, Ким В.py, Ли Д.py", "Ким:A, Ким:B, Ли:AB"),
        ("Семей/Ли/A.py, Семей/Ким/A.py, Пак/A.py, Цой/A.py", "Ли:A, Ким:A, ?:AB, ?:AB"),
        ("Семей/Ли.py, Семей/Ким.py, Тараз/Пак.py", "Ли:AB, Ким:AB, Пак:AB"),
        ("semey/li_A.py, semey/kim_B.py, taraz/pak_A.py", "li:A, kim:B, pak:A"),
        (
            "День 1/Ли/A.py, День 1/Ким/A.py, День 2/Ли/B.py, День 2/Ким/B.py",
            "Ли:A, Ким:A, Ли:B, Ким:B",
        ),
        (
            "Семей/7А/Ли/A.py, Семей/7А/Ким/A.py, Тараз/7А/Ли/A.py",
            "Ли (Семей/7А):A, Ким:A, Ли (Тараз/7А):A",
        ),
        ("A/7А/Ли.py, A/7А/Ким.py, B/7А/Ли.py", "Ли:A, Ким:A, Ли:B"),
    ] {
        let class = class(&paths.split(", ").collect::<Vec<_>>(), None, &Roster::default());
        let readings: Vec<_> =
            suggested(&class).iter().map(|flag| read(paths, Some(flag))).collect();
        assert_eq!(readings, [otherwise], "{paths}: {:?}", class.notes);
    }
    for paths in [
        "Kim_A.py, Kim_B.py",
        "7А/Ли/A.py, 7Б/Ли/A.py",
        "Ли/big-pens.py, Ли/many-votes.py, Ким/big-pens.py",
        "Ли/summa.py, Ли/proizvedenie.py, Ким/A.py",
        "Ли/Sum.java, Ли/Product.java, Ким/Sum.java, Ким/Product.java",
        "Ли/Ли_A.py, Ли/Li_B.py, Ким/Kim_A.py, Ким/Kim_A_v2.py",
    ] {
        let class = class(&paths.split(", ").collect::<Vec<_>>(), None, &Roster::default());
        assert_eq!(suggested(&class), [""; 0], "{paths}");
    }
}

/// However odd the upload, the files of two people share a row only beside a note that names
/// the flag. A Latin letter that may be a label leaves its note to the samples.
#[test]
fn two_people_are_never_joined_in_silence() {
    // N is the name, C a class or a town, and L the label.
    const LAYOUTS: [&str; 12] = [
        "N.py",
        "N/main.py",
        "N_L.py",
        "L/N.py",
        "L/N/main.py",
        "C/N.py",
        "C/N_L.py",
        "C/L_N.py",
        "C/N/L.py",
        "C/L/N.py",
        "L/C/N.py",
        "C/7А/N/L.py",
    ];
    let rng = &mut Rng::seed_from_u64(2);
    for layout in LAYOUTS.repeat(60) {
        let mut files = BTreeMap::new();
        for pupil in 0..rng.random_range(4..9) {
            let mut any = |words: &[&'static str]| *words.choose(rng).unwrap();
            let name = any(&["Ким", "Ли", "Pak"]).to_string() + any(&["", " А", " В", " Д", "_B"]);
            // A folder of nothing but namesakes cannot be told from one pupil's.
            let name = ["Цой", "Әбен"].get(pupil).map_or(name, |name| name.to_string());
            let town = ["Семей", any(&["Тараз", "7Б"])][pupil % 2];
            let label = any(&["A", "B"]);
            let fill = |letter| match letter {
                'N' => name.clone(),
                'C' => town.into(),
                'L' => label.into(),
                _ => letter.to_string(),
            };
            files.insert(layout.chars().map(fill).collect::<String>(), name);
        }
        let class = class(&files.keys().collect::<Vec<_>>(), None, &Roster::default());
        let mut rows = BTreeMap::new();
        for (name, work) in files.values().zip(&class.work).filter(|(_, work)| work.pupil.is_some())
        {
            let (first, doubt) = *rows.entry(work.pupil).or_insert((name, &work.if_misnamed));
            let is_left_to_samples = doubt.is_some() || work.if_misnamed.is_some();
            assert!(
                first == name || !suggested(&class).is_empty() || is_left_to_samples,
                "{:?}: {:?}",
                files.keys(),
                class.notes
            );
        }
    }
}

/// Whatever the files are called, each counts for one pupil or for nobody, and no names are joined unsaid.
#[test]
fn every_source_is_accounted_for_and_every_joining_is_said() {
    let names = [
        "Ana", "Ana_Sol", "ana", "Sol", "Day", "Gen", "Kim", "Kim copy", "Kim 7B", "Li_v2", "main",
    ];
    let rng = &mut Rng::seed_from_u64(3);
    for layout in ["N_A.py", "A_N.py", "N.py", "A/N.py", "N/A.py"].repeat(8) {
        let own: Vec<&str> = names.sample(rng, 5).copied().collect();
        let paths: Vec<String> = own.iter().map(|name| layout.replace('N', name)).collect();
        let class = class(&paths, None, &Roster::default());
        assert_eq!(class.work.len(), paths.len());
        for (name, work) in own.iter().zip(&class.work) {
            assert!(
                work.pupil.is_some() || ["main", "Kim copy"].contains(name) || name.contains('_'),
                "{name} in {paths:?}"
            );
            let is_joined = own
                .iter()
                .zip(&class.work)
                .any(|(other, theirs)| other != name && theirs.pupil == work.pupil);
            let is_said =
                class.notes.iter().any(|note| note.contains("count as one") && note.contains(name));
            assert!(
                work.pupil.is_none() || !is_joined || is_said,
                "{name} in {paths:?}: {:?}",
                class.notes
            );
        }
    }
}

#[test]
fn a_list_is_read_as_a_school_keeps_it() {
    let read = |text: &str| {
        let pupils = Roster::parse(text.as_bytes()).map_err(|error| error.to_string())?.pupils;
        let one = |one: &crate::roster::Listed| {
            format!(
                "{}|{}|{}",
                one.name,
                one.class.as_deref().unwrap_or(""),
                one.other_names.concat()
            )
        };
        Ok::<_, String>(pupils.iter().map(one).collect::<Vec<_>>().join(", "))
    };
    for (text, expected) in [
        ("Ким Дина;dina2011\r\nЛи Олег\r\n", "Ким Дина||dina2011, Ли Олег||"),
        (
            "Кружок;;\n;;\n№ п/п;Ф.И.О.;Школа\n1;Ким Дина;№5\n2;Ли Олег;№5\n;Учитель: Пак",
            "Ким Дина||, Ли Олег||",
        ),
        ("Тегі,Аты,Сыныбы\nӘбен,Әлия,9Ә\nЛи,Олег,9Ә", "Әбен Әлия|9Ә|, Ли Олег|9Ә|"),
        ("Club\n1. Kim Dina\n2) Li Oleg", "Kim Dina||, Li Oleg||"),
        ("1;Ли Олег;7А\n2;Ли Олег;7Б", "Ли Олег|7А|, Ли Олег|7Б|"),
        ("7А\nКим Дина\n7Б\nЛи Олег", "Ким Дина|7А|, Ли Олег|7Б|"),
    ] {
        assert_eq!(read(text).unwrap(), expected);
    }
    for (text, reason) in [
        ("Ким;Дина\nЛи;Олег", "headings"),
        ("Ли Олег,li\nЛи Иван,li", "two pupils"),
        ("PK\x03\x04", "CSV"),
    ] {
        assert!(read(text).unwrap_err().contains(reason), "{text}");
    }
}

#[test]
fn a_list_decides_whose_a_file_is() {
    let list = "ФИО;логин;класс\nКим Дина Ерлановна;dina2011;7А\nКим Алия;;7А\nЯн Пётр;;7А\nЛи Олег;;7А\nЛи Олег;;7Б\nPak Max;;7А";
    let roster = Roster::parse(list.as_bytes()).unwrap();
    for (path, expected) in [
        ("dina2011_A.py", "Ким Дина Ерлановна:A"),
        ("Дина Ким B.py", "Ким Дина Ерлановна:B"),
        ("Ким Д.Е. A.py", "Ким Дина Ерлановна:A"),
        ("Ким А B.py", "Ким Алия:B"),
        ("Ким_А.py", "?:A"),
        ("Ким Олег_A.py", "?:A"),
        ("Ян И_A.py", "?:A"),
        ("работы/B/петр_ян.py", "Ян Пётр:B"),
        ("Ян/Max.py", "Ян Пётр:AB"),
        ("Ян Пётр/Pak Max A.py", "?:A"),
        ("pakmax_11_5001_A.py", "Pak Max:A"),
        ("7Б/Ли Олег/A.py", "Ли Олег (7Б):A"),
        ("Ли Олег/A.py", "?:A"),
    ] {
        let class = class(&[path], None, &roster);
        let Work { pupil, tasks, .. } = &class.work[0];
        let labels: String = tasks.iter().map(|&task| ["A", "B"][task]).collect();
        assert_eq!(
            format!("{}:{labels}", pupil.map_or("?", |at| &class.pupils[at].name)),
            expected,
            "{path}"
        );
        assert_eq!((class.pupils.len(), class.notes.len()), (6, 1 + usize::from(pupil.is_none())));
    }
}
