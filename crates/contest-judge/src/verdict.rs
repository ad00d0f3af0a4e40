//! Verdicts, and how output is compared.

use contest_io::terminal::is_invisible;

pub fn same_tokens(output: &str, answer: &str) -> bool {
    output.split_ascii_whitespace().eq(answer.split_ascii_whitespace())
}

/// Why a wrong output may look right to its author.
pub fn near_miss(output: &str, answer: &str) -> Option<&'static str> {
    // Bytes that are not UTF-8 have become U+FFFD.
    let is_seen = |&c: &char| c.is_ascii_whitespace() || !is_invisible(c) && c != '\u{fffd}';
    let visible: String = output.chars().filter(is_seen).collect();
    if same_tokens(&visible, answer) {
        return Some(match output.contains('\u{feff}') {
            true => "The answer is right, but comes with an invisible byte-order mark.",
            false => {
                "The answer is right, but comes with invisible characters or bytes that are not UTF-8."
            }
        });
    }
    let prompt = visible.trim_end().strip_suffix(answer.trim())?;
    let is_prompt = prompt.contains(|c: char| c.is_alphabetic() || ":>?=".contains(c))
        && !prompt.ends_with(|c: char| c.is_ascii_digit() || "-.".contains(c));
    is_prompt.then_some("The right answer follows a prompt or a label. Print the answer alone.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_white_space_may_differ() {
        assert!(same_tokens(" 16 \r\n\r\n", "16\n"));
        for output in ["", "1 6", "016", "16 16", "\u{feff}16"] {
            assert!(!same_tokens(output, "16\n"), "{output:?}");
        }
    }

    #[test]
    fn near_misses_are_named_and_other_outputs_are_not() {
        let says = |output, words| near_miss(output, "1\n").unwrap().contains(words);
        assert!(says("\u{feff}1\r\n", "byte-order mark"));
        assert!(says("\u{fffd}\u{fffd}1\0\n\0", "invisible"));
        assert!(says("Введите k: 1\n", "prompt") && says("answer=1", "prompt"));
        for output in ["", "2", "-1", "k: -1", "k: 21", "k: 0.1", "2 1"] {
            assert_eq!(near_miss(output, "1\n"), None, "{output:?}");
        }
    }
}
