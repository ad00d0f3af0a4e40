/// The two groups that are not part of the test set, and carry no points.
pub const SAMPLES: &str = "samples";
pub const STRESS: &str = "stress";

/// An input and its answer. They are bytes, because other people's tests come in any encoding.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub group: String,
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub points: Option<u32>,
    pub comparison: Comparison,
}

/// What of an output has to equal the answer. The amount of white space never does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Words,
    WordsInAnyCase,
    /// The words, and where the lines end.
    Lines,
}

impl Test {
    pub fn new(
        group: &str,
        name: &str,
        input: impl Into<Vec<u8>>,
        answer: impl Into<Vec<u8>>,
    ) -> Test {
        let (input, answer) = (input.into(), answer.into());
        Test {
            group: group.into(),
            name: name.into(),
            input,
            answer,
            points: None,
            comparison: Comparison::Words,
        }
    }

    pub fn input_text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.input)
    }

    pub fn answer_text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.answer)
    }

    /// Tests of the set have their group in their name; the others have only a number.
    pub fn full_name(&self) -> String {
        match &*self.group {
            SAMPLES | STRESS => format!("{}-{}", self.group, self.name),
            _ => self.name.clone(),
        }
    }

    /// Its two files, as `stem.in` and `stem.ans`.
    pub fn files(&self, stem: &str) -> [(String, Vec<u8>); 2] {
        [(format!("{stem}.in"), self.input.clone()), (format!("{stem}.ans"), self.answer.clone())]
    }
}

/// The tests of each group, which always stand together.
pub fn by_group(tests: &[Test]) -> impl Iterator<Item = &[Test]> {
    tests.chunk_by(|a, b| a.group == b.group)
}
