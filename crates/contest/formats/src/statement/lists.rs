//! Numbers the items of nested Markdown lists, for the text and LaTeX renderers.

/// The stack of lists that enclose the renderer's current position, from the outermost.
#[derive(Default)]
pub struct OpenLists {
    /// The number of each list's next item, or `None` for a list with bullets.
    next_numbers: Vec<Option<u64>>,
}

impl OpenLists {
    /// Enters a list whose numbers start at `first_number`, or a list with bullets for `None`.
    pub fn open(&mut self, first_number: Option<u64>) {
        self.next_numbers.push(first_number);
    }

    pub fn close(&mut self) {
        self.next_numbers.pop();
    }

    pub fn depth(&self) -> usize {
        self.next_numbers.len()
    }

    /// Starts an item of the innermost list, and returns its number if that list has numbers.
    pub fn next_item(&mut self) -> Option<u64> {
        let next_number = self.next_numbers.last_mut()?.as_mut()?;
        let number = *next_number;
        *next_number += 1;
        Some(number)
    }
}
