//! Splits a program's source into tokens, and guesses each token's role from its neighbours, with
//! no real parser. The search for a fix uses this to propose [`Change`]s (small edits).
//!
//! Every `index` here is the index of a token. A *word* is the text of any token, even an operator,
//! in lower case if the language ignores case. A set of words is written as one space-separated
//! string, which [`is_among`] searches. `Syntax::C` covers every C-like language, such as C++ and
//! Java.

use std::ops::{Range, RangeInclusive};

use contest_run::tokens::{Syntax, Token, is_among, tokens};

use super::change::{Change, Rank};

/// Tokens after this many are ignored, since no search has time to try all the changes to a longer
/// program.
const MAX_TOKENS: usize = 5000;

pub(super) const COMPARISONS: &str = "< <= > >= == != <>";
const TYPES: &str = "int long short char bool boolean double float unsigned signed auto void \
    string String ll integer longint int64 byte real let var const";
const KEYWORDS: &str = "if else elif for while do to downto then begin end repeat until return \
    break continue pass in is not and or div mod def lambda global nonlocal true false True False \
    None using namespace std typedef struct class public static new case of array program uses \
    procedure function exit cin cout endl self this System Math str key reverse";
/// Generic types and templates. A `<` after one of these opens type arguments.
const GENERICS: &str = "vector pair map set multiset queue deque stack priority_queue array greater \
    less tuple bitset unordered_map unordered_set numeric_limits template function List ArrayList \
    Map HashMap Set HashSet Vec Option Result";

/// The tokens of a source, without its comments and the lines that import libraries.
pub(super) struct Code<'a> {
    pub syntax: Syntax,
    pub source: &'a str,
    tokens: Vec<Token<'a>>,
    /// The text of each token, in lower case if the language ignores case. Indexed like `tokens`.
    words: Vec<String>,
    /// The index of the innermost `(` or `[` that is open before each token. Indexed like `tokens`.
    enclosing_brackets: Vec<Option<usize>>,
    /// The byte offset at which each line starts.
    line_starts: Vec<usize>,
}

impl<'a> Code<'a> {
    pub fn new(syntax: Syntax, source: &'a str) -> Self {
        let mut line_starts = vec![0];
        line_starts.extend(source.match_indices('\n').map(|(offset, _)| offset + 1));
        let tokens: Vec<Token> = tokens(syntax, source)
            .take(MAX_TOKENS)
            .filter(|token| !starts_with_import(&source[line_start(&line_starts, token.at)..]))
            .collect();
        let words = tokens.iter().map(|token| normalize_case(syntax, token.text)).collect();
        let enclosing_brackets = enclosing_brackets(&tokens);
        Code { syntax, source, tokens, words, enclosing_brackets, line_starts }
    }

    /// The number of tokens.
    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// Returns the word `distance` tokens after `index` (before it, if `distance` is negative), or
    /// `""` if there is no such token.
    pub fn word_near(&self, index: usize, distance: isize) -> &str {
        match index.checked_add_signed(distance) {
            Some(index) => self.word(index),
            None => "",
        }
    }

    /// Returns the word at `index`, or `""` if `index` is past the last token.
    pub fn word(&self, index: usize) -> &str {
        self.words.get(index).map_or("", String::as_str)
    }

    pub fn previous_word(&self, index: usize) -> &str {
        self.word_near(index, -1)
    }

    pub fn next_word(&self, index: usize) -> &str {
        self.word_near(index, 1)
    }

    /// Returns the index of the innermost `(` or `[` around the token at `index`. For a closing
    /// bracket, that is the matching opening bracket.
    pub fn enclosing_bracket(&self, index: usize) -> Option<usize> {
        *self.enclosing_brackets.get(index)?
    }

    pub fn is_in_brackets(&self, index: usize) -> bool {
        self.enclosing_bracket(index).is_some()
    }

    /// Returns the word before the bracket that encloses `index`, such as `if` or a function's
    /// name. Returns `""` if the token is not in brackets.
    pub fn word_before_bracket(&self, index: usize) -> &str {
        self.enclosing_bracket(index).map_or("", |open| self.previous_word(open))
    }

    /// Returns the index of the bracket that closes the one at `open`.
    fn closing_bracket(&self, open: usize) -> Option<usize> {
        (open..self.len()).find(|&index| {
            is_among(") ]", self.word(index)) && self.enclosing_bracket(index) == Some(open)
        })
    }

    /// Returns the index of the last token of the operand that begins at `start`, if one begins
    /// there. Examples of operands are `7`, `a[i].x`, `f(x)` and `(a + b)`.
    pub fn operand_end(&self, start: usize) -> Option<usize> {
        let word = self.word(start);
        let is_name_or_literal =
            word.starts_with(|c: char| c.is_alphanumeric() || "\"'".contains(c));
        let mut end = if word == "(" {
            self.closing_bracket(start)?
        } else if is_name_or_literal && !is_reserved(word) {
            start
        } else {
            return None;
        };
        // Calls, subscripts and members on the same line belong to the operand.
        while end + 2 < self.len() && !self.starts_line(end + 1) {
            end = match self.next_word(end) {
                "(" | "[" => self.closing_bracket(end + 1)?,
                "." | "->" => end + 2,
                _ => break,
            };
        }
        Some(end)
    }

    /// Whether the token at `index` is the operator of a comparison that nobody would write. Such a
    /// comparison has the same value on both sides (`a > a`), or compares a remainder with a
    /// negative number (`n % 2 == -1`).
    pub fn is_senseless_comparison(&self, index: usize) -> bool {
        // Pascal compares with `=`.
        if !is_among(COMPARISONS, self.word(index)) && self.word(index) != "=" {
            return false;
        }
        let has_negative_remainder =
            is_among("% mod", self.word_near(index, -2)) && self.next_word(index) == "-";
        self.has_identical_operands(index) || has_negative_remainder
    }

    /// Whether the token at index `operator` has the same operand on both sides. An operand that is
    /// part of a larger term, like the left `n` in `2 * n > n`, does not count.
    fn has_identical_operands(&self, operator: usize) -> bool {
        const TIGHTER_OPERATORS: &str = "+ - * / % // div mod . ->";
        let Some(right_end) = self.operand_end(operator + 1) else { return false };
        let length = right_end - operator;
        let Some(left_start) = operator.checked_sub(length) else { return false };
        self.words[left_start..operator] == self.words[operator + 1..=right_end]
            && !is_among(TIGHTER_OPERATORS, self.previous_word(left_start))
            && !is_among(TIGHTER_OPERATORS, self.next_word(right_end))
    }

    /// The byte offset of a token in the source.
    pub fn offset(&self, index: usize) -> usize {
        self.tokens[index].at
    }

    /// Converts a range of token indices to a range of bytes in the source.
    fn span(&self, indices: RangeInclusive<usize>) -> Range<usize> {
        let last = self.tokens[*indices.end()];
        self.offset(*indices.start())..last.at + last.text.len()
    }

    /// Returns the source text of the tokens at `indices`, including whatever lies between them.
    pub fn text(&self, indices: RangeInclusive<usize>) -> &'a str {
        &self.source[self.span(indices)]
    }

    /// Returns the token at `index` as it is written, in its original case.
    pub fn token_text(&self, index: usize) -> &'a str {
        self.tokens[index].text
    }

    /// Returns a change that replaces the tokens at `indices` with `text`. Changes with a lower
    /// `rank` are tried sooner.
    pub fn replace(
        &self,
        rank: Rank,
        indices: RangeInclusive<usize>,
        text: impl Into<String>,
    ) -> Change {
        let span = self.span(indices);
        let line = line_number(&self.line_starts, span.start) as u32;
        Change { span, replacement: text.into(), line, rank }
    }

    /// Returns a change that replaces the token at `index` with `text`.
    pub fn replace_token(&self, rank: Rank, index: usize, text: impl Into<String>) -> Change {
        self.replace(rank, index..=index, text)
    }

    /// Returns the part of the token's line that precedes the token at `index`.
    pub fn line_prefix(&self, index: usize) -> &'a str {
        let offset = self.offset(index);
        &self.source[line_start(&self.line_starts, offset)..offset]
    }

    /// The indentation of a token's line.
    pub fn indent(&self, index: usize) -> &'a str {
        let line = self.line_prefix(index);
        &line[..line.len() - line.trim_start().len()]
    }

    /// Whether a token is the first on its line. The end of the source counts as a new line.
    pub fn starts_line(&self, index: usize) -> bool {
        index >= self.len() || self.line_prefix(index).trim_start().is_empty()
    }

    /// Whether the token at `index` may be a variable: a name that is not a keyword, a type, a
    /// function or a member.
    pub fn is_variable(&self, index: usize) -> bool {
        let word = self.word(index);
        if !word.starts_with(char::is_alphabetic) || is_reserved(word) || is_among(GENERICS, word) {
            return false;
        }
        let is_member = is_among(". :: ->", self.previous_word(index));
        // In C, the first of two names in a row is a type, as in `Point p`.
        let is_type =
            self.syntax == Syntax::C && self.next_word(index).starts_with(char::is_alphabetic);
        !is_member && !is_type && !self.is_function(index)
    }

    fn is_function(&self, index: usize) -> bool {
        if self.next_word(index) != "(" {
            return false;
        }
        // An indented declaration such as `vector<int> a(n)` constructs a local variable.
        !self.is_declaration(index) || self.indent(index).is_empty()
    }

    /// Whether a token is a variable that is being used, and not declared.
    pub fn is_variable_use(&self, index: usize) -> bool {
        self.is_variable(index) && !self.is_declaration(index)
    }

    /// Whether the token at `index` declares a name. In Python, only `def` lines and the variables
    /// of a `for` count as declarations.
    pub fn is_declaration(&self, index: usize) -> bool {
        match self.syntax {
            Syntax::C => self.follows_type(index),
            Syntax::Pascal => self.word_after_list(index) == ":",
            Syntax::Python => {
                let line = self.line_prefix(index);
                line.trim_start().starts_with("def ")
                    || (self.word_after_list(index) == "in" && line.contains("for "))
            }
        }
    }

    /// Whether the name at `index` follows a C type, either directly or later in a comma-separated
    /// list. In `int a, b`, this is true of both `a` and `b`.
    fn follows_type(&self, index: usize) -> bool {
        if index > 0 && self.is_type_token(index - 1) {
            return true;
        }
        if self.previous_word(index) != "," {
            return false;
        }
        let boundary = (0..index).rfind(|&earlier| is_among("; { } (", self.word(earlier)));
        let list_start = boundary.map_or(0, |boundary| boundary + 1);
        self.is_type_token(list_start)
    }

    fn is_type_token(&self, index: usize) -> bool {
        is_among(TYPES, self.word(index)) || self.is_type_bracket(index)
    }

    /// Returns the word after the comma-separated list of names that includes `index`. For any name
    /// in `a, b, c: integer`, that word is `:`.
    fn word_after_list(&self, index: usize) -> &str {
        let last_name = (index..self.len()).step_by(2).find(|&name| self.next_word(name) != ",");
        last_name.map_or("", |name| self.next_word(name))
    }

    /// Whether the token at `index` is in the size of an array declaration, as in `int a[100]` or
    /// `int a[9][100]`.
    pub fn is_array_size(&self, index: usize) -> bool {
        let Some(open) = self.enclosing_bracket(index) else { return false };
        if open == 0 || self.word(open) != "[" {
            false
        } else if self.previous_word(open) == "]" {
            self.is_array_size(open - 1)
        } else {
            self.is_declaration(open - 1)
        }
    }

    /// Whether the token at `index` is an angle bracket of a type, as in `vector<int>`, rather than
    /// a comparison.
    pub fn is_type_bracket(&self, index: usize) -> bool {
        if self.syntax != Syntax::C {
            return false;
        }
        if !is_among("> >>", self.word(index)) {
            return self.opens_type_arguments(index);
        }
        (0..index)
            .rev()
            .take_while(|&earlier| !is_among("; ( ) { =", self.word(earlier)))
            .any(|earlier| self.opens_type_arguments(earlier))
    }

    fn opens_type_arguments(&self, index: usize) -> bool {
        self.word(index) == "<" && is_among(GENERICS, self.previous_word(index))
    }
}

fn is_reserved(word: &str) -> bool {
    is_among(TYPES, word) || is_among(KEYWORDS, word)
}

fn starts_with_import(text: &str) -> bool {
    let text = text.trim_start();
    ["#include", "import ", "from "].iter().any(|keyword| text.starts_with(keyword))
}

fn normalize_case(syntax: Syntax, word: &str) -> String {
    if syntax == Syntax::Pascal { word.to_lowercase() } else { word.into() }
}

/// Computes [`Code::enclosing_brackets`].
fn enclosing_brackets(tokens: &[Token]) -> Vec<Option<usize>> {
    let mut enclosing = Vec::with_capacity(tokens.len());
    let mut open_brackets = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        enclosing.push(open_brackets.last().copied());
        if matches!(token.text, "(" | "[") {
            open_brackets.push(index);
        } else if matches!(token.text, ")" | "]") {
            open_brackets.pop();
        }
    }
    enclosing
}

/// Returns the number, counted from 1, of the line that holds the byte at `offset`.
fn line_number(line_starts: &[usize], offset: usize) -> usize {
    line_starts.partition_point(|&start| start <= offset)
}

/// Returns the byte offset of the start of the line that holds the byte at `offset`.
fn line_start(line_starts: &[usize], offset: usize) -> usize {
    line_starts[line_number(line_starts, offset) - 1]
}
