//! Sorts the names of files and pupils in natural order, as people expect: numbers by value, and
//! letters alphabetically, regardless of case.

/// The Kazakh alphabet. It contains every Russian letter in the Russian order, so it serves both
/// languages.
const ALPHABET: &str = "аәбвгғдеёжзийкқлмнңоөпрстуұүфхһцчшщъыіьэюя";
/// The first code point of Unicode's Cyrillic block.
const CYRILLIC_START: u32 = 0x400;

/// The sort key of a chunk, which is a run of digits or a run of other characters. The first field
/// is the number of digits without leading zeros, so that shorter numbers sort first. For a chunk
/// of non-digits it is `usize::MAX`, so that text sorts after numbers. The second field holds the
/// [`rank`] of each character.
type ChunkKey = (usize, Vec<u32>);

/// Returns a sort key for `text` that puts 9 before 10, ignores case, and follows the Russian and
/// Kazakh alphabets. The key's second field is `text` itself, which breaks ties such as `01` and
/// `1`.
pub fn natural_order(text: &str) -> (Vec<ChunkKey>, String) {
    // Russian lists of names sort ё as if it were е.
    let characters: Vec<char> = text.to_lowercase().replace('ё', "е").chars().collect();
    let chunks = characters.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    (chunks.map(chunk_key).collect(), text.to_string())
}

fn chunk_key(chunk: &[char]) -> ChunkKey {
    let leading_zeros = chunk.iter().take_while(|&&c| c == '0').count();
    let significant = &chunk[leading_zeros..];
    let digit_count = if chunk[0].is_ascii_digit() { significant.len() } else { usize::MAX };
    (digit_count, significant.iter().copied().map(rank).collect())
}

/// The sort position of `c`. It is the code point, except for the letters of [`ALPHABET`], which
/// are renumbered because Unicode does not have the Kazakh letters in alphabetical order.
fn rank(c: char) -> u32 {
    if c.is_ascii() {
        return c.into();
    }
    match ALPHABET.chars().position(|letter| letter == c) {
        Some(index) => CYRILLIC_START + index as u32,
        None => c.into(),
    }
}

#[test]
fn names_sort_as_in_a_class_register() {
    let sorted = "2 10 Kim Абай Әлия Бек Ёлкин Есен Ким Қали Ли Іңкәр Ян";
    let mut names: Vec<&str> = sorted.rsplit(' ').collect();
    names.sort_by_key(|name| natural_order(name));
    assert_eq!(names.join(" "), sorted);
}
