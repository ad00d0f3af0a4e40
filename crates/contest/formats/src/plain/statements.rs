//! Finds the statements in a plain folder (our own format), and determines the language of each.

use anyhow::Result;
use contest_files::{Data, Entry, Folder};
use contest_problem::StatementText;
use contest_texts::Lang;

const PICTURE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "svg"];
/// The letters that Kazakh has and Russian lacks.
const KAZAKH_LETTERS: &str = "әғқңөұүһі";
/// A text is English if it has at least this many Latin letters for each Russian one.
const LATIN_PER_RUSSIAN_LETTER: usize = 4;
/// A Cyrillic text is Kazakh if it has fewer than this many Russian letters for each of the
/// [`KAZAKH_LETTERS`]. We use a ratio because a Russian text may contain a Kazakh name.
const RUSSIAN_PER_KAZAKH_LETTER: usize = 25;

/// Reads `statement/LANGUAGE.md` for each language. Also reads `statement.md` and guesses its
/// language, but drops it if that language already has a statement.
pub fn read(folder: &Folder) -> Result<Vec<StatementText>> {
    let pictures: Vec<(String, Data)> = folder
        .files()
        .filter(|file| is_usable_picture(file))
        .map(|file| (file.path.clone(), Data::Raw(file.clone())))
        .collect();
    let mut statements = Vec::new();
    for lang in Lang::ALL {
        let file = format!("statement/{}.md", lang.code());
        if let Some(markdown) = folder.text(&file)? {
            statements.push(StatementText { lang, file, markdown, pictures: pictures.clone() });
        }
    }
    let file = "statement.md";
    if let Some(markdown) = folder.text(file)? {
        let lang = guess_language(&markdown);
        if statements.iter().all(|statement| statement.lang != lang) {
            statements.push(StatementText { lang, file: file.into(), markdown, pictures });
        }
    }
    Ok(statements)
}

fn is_usable_picture(file: &Entry) -> bool {
    PICTURE_EXTENSIONS.contains(&file.extension().as_str())
        && file.check_readable().is_ok()
        // Pictures are copied into pages, so a link must not pull in a file from outside the
        // folder.
        && !file.is_link_out
}

fn guess_language(text: &str) -> Lang {
    let text = text.to_lowercase();
    let latin = text.chars().filter(char::is_ascii_lowercase).count();
    let russian = text.chars().filter(|letter| ('а'..='я').contains(letter)).count();
    let kazakh = text.chars().filter(|&letter| KAZAKH_LETTERS.contains(letter)).count();
    if latin >= LATIN_PER_RUSSIAN_LETTER * russian {
        Lang::En
    } else if russian < RUSSIAN_PER_KAZAKH_LETTER * kazakh {
        Lang::Kk
    } else {
        Lang::Ru
    }
}
