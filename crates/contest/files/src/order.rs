//! The order in which people expect to see the names of files and of pupils.

/// The Kazakh alphabet holds the Russian one, in the same order.
const ALPHABET: &str = "аәбвгғдеёжзийкқлмнңоөпрстуұүфхһцчшщъыіьэюя";
/// The first code point of Unicode's Cyrillic block.
const CYRILLIC_START: u32 = 0x400;

/// The sort key of a run of digits, or of a run of other characters: the number of digits without
/// leading zeros, and then the rank of each character. Text has `usize::MAX` digits, and so follows
/// every number.
type ChunkKey = (usize, Vec<u32>);

/// A key that sorts 9 before 10, ignores case, and follows the Russian and Kazakh alphabets. The
/// second part is the text itself, which breaks a tie such as that between `01` and `1`.
pub fn natural_order(text: &str) -> (Vec<ChunkKey>, String) {
    // Lists of names file ё with е.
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

/// A character's code point, except that the letters of [`ALPHABET`] are renumbered in its order.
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
