//! The programs on `proconio`.

use proconio as reader;

mod programs;

fn main() {
    programs::run();
}
