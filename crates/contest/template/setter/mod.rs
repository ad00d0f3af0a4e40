//! The problem as the `contest` command sees it.

use contest_problem::inputs::{limit, line};
use contest_problem::rand::RngExt;
use contest_problem::{solution, Group, Mistake, Rng, Setter};
use include_dir::include_dir;

use NEW_NAME::limits::{PLACE, POSTS};

pub static PROBLEM: Setter = Setter {
    name: "NEW-NAME",
    uuid: "NEW-UUID",
    seconds: 1,
    megabytes: 256,
    files: include_dir!("$CARGO_MANIFEST_DIR/NEW-NAME"),
    samples: include_dir!("$CARGO_MANIFEST_DIR/../../NEW-NAME/samples"),
    limits: || vec![limit("n", POSTS), limit("x_i", PLACE)],
    solve: |input| Ok(NEW_NAME::solve(input)?.to_string()),
    groups,
    random: Some(|rng| {
        let posts = rng.random_range(2..=6);
        random_input(posts, 20, rng)
    }),
    mistakes: &[Mistake::wrong_answer("does-not-sort", solution!("wrong/does_not_sort.rs"))],
    ..Setter::DEFAULT
};

/// The test set. `rng` always has the same seed, so the tests are the same on every machine.
fn groups(rng: &mut Rng) -> Vec<Group> {
    let max_place = *PLACE.end();
    let small = [
        ("same-place", text(&[7, 7])),
        ("both-ends", text(&[max_place, 0])),
        ("out-of-order", text(&[10, 90, 40, 20, 70])),
    ];
    let large = [
        ("sparse", random_input(1000, max_place, rng)),
        ("most", random_input(*POSTS.end(), max_place, rng)),
    ];
    vec![Group::new("small", small), Group::new("large", large)]
}

fn random_input(posts: u64, max_place: u64, rng: &mut Rng) -> String {
    let places: Vec<u64> = (0..posts).map(|_| rng.random_range(0..=max_place)).collect();
    text(&places)
}

/// The input with posts at these places.
fn text(places: &[u64]) -> String {
    format!("{}\n{}", places.len(), line(places))
}
