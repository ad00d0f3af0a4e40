//! Patterns for the paths of an upload, such as `{class}/{pupil}/*`.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::{Result, ensure};
use contest_problem::tr;

use crate::tasks::{Task, is_a_task};
use crate::words::{is_class, is_filler, is_number, is_role, is_thing, spans, words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Pupil,
    Class,
    Problem,
    /// A number that tells two pupils of one name apart.
    Id,
    /// Any other number.
    Number,
    /// Words such as `v2` or `final`.
    Attempt,
}

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Letter(char),
    /// `~`: whatever stands between two words.
    Gap,
    /// `*`: any text within one name. At the pattern's end it takes in folders too.
    Any,
    Field(Field),
}

#[derive(Clone, Debug)]
pub struct PathPattern {
    pub text: String,
    pieces: Vec<Piece>,
}

/// How much a name has to look like what a pattern takes it for.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Care {
    /// The coach wrote the pattern, so any text will do.
    None,
    /// A problem must be one of the tasks.
    Labels,
    /// And a pupil must not be named like a problem, a class or a file.
    Pupils,
    /// And a class must be named like one.
    Classes,
}

pub type Fields = Vec<(Field, Range<usize>)>;

const FIELDS: [(&str, Field); 6] = [
    ("{pupil}", Field::Pupil),
    ("{class}", Field::Class),
    ("{problem}", Field::Problem),
    ("{id}", Field::Id),
    ("{number}", Field::Number),
    ("{attempt}", Field::Attempt),
];

/// What a pattern is matched with: the path without its extension, without `.zip` after a
/// folder's name, and without the `(2)` of a second download.
pub fn plain_path(path: &str) -> String {
    fn without<'a>(name: &'a str, extension: &str) -> &'a str {
        name.rsplit_once('.')
            .filter(|(_, end)| end.eq_ignore_ascii_case(extension))
            .map_or(name, |(stem, _)| stem)
    }
    fn first_download(mut name: &str) -> &str {
        while let Some((before, _)) = name
            .strip_suffix(')')
            .and_then(|rest| rest.rsplit_once('('))
            .filter(|(_, number)| is_number(number) && number.len() < 3)
        {
            name = before.trim_end();
        }
        name
    }
    let (folders, file) =
        path.rsplit_once('/').map_or((None, path), |(folders, file)| (Some(folders), file));
    let unzipped = |folder| {
        if without(folder, "zip") == folder {
            folder
        } else {
            first_download(without(folder, "zip"))
        }
    };
    let file = without(file, "txt");
    let stem = first_download(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
    folders
        .into_iter()
        .flat_map(|folders| folders.split('/'))
        .map(unzipped)
        .chain([stem])
        .collect::<Vec<_>>()
        .join("/")
}

pub fn could_be_pupil(name: &str, tasks: &[Task]) -> bool {
    let words = words(name);
    let is_own = |word: &String| {
        !is_filler(word)
            && !is_thing(word)
            && word.chars().count() > 1
            && !word.starts_with(char::is_numeric)
    };
    // `user 7` may be somebody, though `user` and `task 7` are not.
    let is_numbered = matches!(&words[..], [word, number] if is_role(word) && is_number(number));
    // `Sol` and `Day` are names too, whatever `sol` and `day` are.
    let is_short_name = words.len() == 1
        && name.chars().count() == 3
        && name.starts_with(char::is_uppercase)
        && name.ends_with(char::is_lowercase);
    (words.iter().any(is_own) || is_short_name || is_numbered || name.len() > 2 && is_number(name))
        && !is_a_task(name, tasks)
        && !is_class(name)
}

impl PathPattern {
    pub fn parse(text: &str) -> Result<PathPattern> {
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some(letter) = rest.chars().next() {
            let field = FIELDS.into_iter().find(|(name, _)| rest.starts_with(name));
            ensure!(field.is_some() || letter != '{', tr!("wrong-layout"));
            pieces.push(match (field, letter) {
                (Some((_, field)), _) => Piece::Field(field),
                (_, '*') => Piece::Any,
                (_, '~') => Piece::Gap,
                (_, '\\') => Piece::Letter('/'),
                _ => Piece::Letter(letter),
            });
            rest = &rest[field.map_or(letter.len_utf8(), |(name, _)| name.len())..];
        }
        ensure!(
            pieces.iter().filter(|&piece| *piece == Piece::Field(Field::Pupil)).count() == 1,
            tr!("wrong-layout")
        );
        Ok(PathPattern { text: text.into(), pieces })
    }

    pub fn fields(&self, path: &str, tasks: &[Task], care: Care) -> Option<Fields> {
        let edges = spans(path).into_iter().flat_map(|span| [span.start, span.end]).collect();
        let mut search = Search {
            pieces: &self.pieces,
            path,
            tasks,
            care,
            edges,
            dead_ends: HashSet::new(),
            fields: Vec::new(),
        };
        search.fits(0, 0).then_some(search.fields)
    }
}

struct Search<'a> {
    pieces: &'a [Piece],
    path: &'a str,
    tasks: &'a [Task],
    care: Care,
    /// Where each word starts and ends.
    edges: HashSet<usize>,
    dead_ends: HashSet<(usize, usize)>,
    fields: Fields,
}

impl Search<'_> {
    /// Whether the pieces from `index` on fit the path from the byte `at` on.
    fn fits(&mut self, index: usize, at: usize) -> bool {
        let rest = &self.path[at..];
        let Some(piece) = self.pieces.get(index) else { return rest.is_empty() };
        if !self.dead_ends.insert((index, at)) {
            return false;
        }
        let name = rest.split('/').next().unwrap_or_default();
        let ends = name.char_indices().map(|(end, _)| at + end).chain([at + name.len()]);
        match piece {
            Piece::Letter(letter) => rest.chars().next().is_some_and(|own| {
                own.to_lowercase().eq(letter.to_lowercase())
                    && self.fits(index + 1, at + own.len_utf8())
            }),
            Piece::Any if index + 1 == self.pieces.len() => true,
            Piece::Any => ends.into_iter().any(|end| self.fits(index + 1, end)),
            Piece::Gap => {
                let end = at + name.find(char::is_alphanumeric).unwrap_or(name.len());
                // A letter with a full stop after it is an initial, and no label.
                let is_initial = name.starts_with('.')
                    && index > 0
                    && self.pieces[index - 1] == Piece::Field(Field::Problem);
                self.edges.contains(&end) && !is_initial && self.fits(index + 1, end)
            }
            Piece::Field(field) => {
                // A name is as long as can be, unless a number follows it, which it would swallow.
                let mut ends: Vec<usize> = ends.skip(1).collect();
                if !self.pieces[index + 1..]
                    .iter()
                    .take(3)
                    .any(|next| matches!(next, Piece::Field(Field::Id)))
                {
                    ends.reverse();
                }
                ends.into_iter().any(|end| {
                    // A name may end in the full stop of an initial, but not inside a word.
                    let is_edge = self.edges.contains(&end)
                        || !self.path[end..].starts_with(char::is_alphanumeric)
                        || self.care == Care::None;
                    let fits = is_edge
                        && self.allows(*field, &self.path[at..end])
                        && self.fits(index + 1, end);
                    if fits {
                        self.fields.push((*field, at..end));
                    }
                    fits
                })
            }
        }
    }

    fn allows(&self, field: Field, text: &str) -> bool {
        match field {
            Field::Id | Field::Number => is_number(text),
            Field::Attempt => words(text).iter().all(|word| is_filler(word) || is_number(word)),
            Field::Problem => {
                self.care == Care::None
                    || text.ends_with(char::is_alphanumeric) && is_a_task(text, self.tasks)
            }
            Field::Class => self.care < Care::Classes || is_class(text),
            Field::Pupil => self.care < Care::Pupils || could_be_pupil(text, self.tasks),
        }
    }
}
