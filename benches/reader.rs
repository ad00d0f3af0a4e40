//! `cargo bench` for one set of races.

fn main() {
    benches::race::under_criterion(benches::races::reader::races);
}
