//! The programs on `contest-io`.

use contest_io as reader;

mod programs;

fn main() {
    programs::run();
}
