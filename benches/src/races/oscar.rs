//! The Oscar splitter: 50 digits, the statement's 45, and growth to 10 000.

use std::hint::black_box;

use oscar_votes::Reader;

use crate::inputs::{NINES, ONES, RANDOM, SHAPES, Votes, rng};
use crate::race::{Race, Timer};
use crate::splitters::{Lengths, assert_agrees, four_loops, pruned, tally};

type Splitter = fn(&Votes) -> Vec<Lengths>;
const BASELINES: [(&str, Splitter); 2] = [("four-loops", four_loops), ("pruned", pruned)];
/// At twice this, one run of a baseline takes seconds.
const MOST_BASELINE_DIGITS: usize = 100;

fn splitting<'a>(group: &str, input: impl ToString, votes: &'a Votes) -> Race<'a> {
    let ours =
        Race::new(group, input).with("ours", || black_box(tally(black_box(votes)).splits()).len());
    let baselines = BASELINES.into_iter().filter(|_| votes.digits.len() <= MOST_BASELINE_DIGITS);
    baselines.fold(ours, |race, (name, baseline)| {
        assert_agrees(votes, baseline);
        race.with(name, move || baseline(black_box(votes)))
    })
}

/// All of them.
pub fn races(time: Timer) {
    let mut seeded = rng();
    let inputs = SHAPES.iter().flat_map(|&shape| [RANDOM, ONES, NINES].map(|fill| (shape, fill)));
    let name = |shape: [usize; 5], fill: &str| {
        format!("{}-{fill}", shape.map(|n| n.to_string()).join("-"))
    };
    let inputs: Vec<_> = inputs
        .map(|(shape, fill)| (name(shape, fill.0), Votes::draw(shape, fill, &mut seeded)))
        .collect();
    for (name, votes) in &inputs {
        time(splitting("oscar-50-digits", name, votes));
    }
    for (name, votes) in &inputs {
        time(Race::new("oscar-winner", name).with("ours", || tally(black_box(votes)).winner()));
    }

    // The longest string whose total is within the statement's 10^9.
    let counts = ["187654321", "234567891", "145678912", "256789123", "167891234"];
    time(splitting("oscar-45-digits", "statement-limit", &Votes::of(counts.map(String::from))));

    // The slowest input that we know, from the text to the explanation.
    let Votes { total, digits } = Votes::draw([1200, 3300, 1200, 3100, 1200], NINES, &mut rng());
    let input = format!("{total}\n{digits}\n");
    let explain = || {
        oscar_votes::solve(&mut Reader::new(input.as_bytes())).expect("it has a split").explain()
    };
    time(Race::new("oscar-explain", "10000-nines").with("ours", explain));
    growth(time);
}

/// Two long counts that both float: a shape with O(L^2) candidates.
pub fn growth(time: Timer) {
    for fill in [RANDOM, ONES, NINES, ("ones-twos", b"12")] {
        for digits in [25, 50, 100, 200, 500, 1000, 2000, 5000, 10_000] {
            // The plot needs every size, but only for two kinds of digits.
            if [RANDOM, ONES].contains(&fill) || [500, 5000, 10_000].contains(&digits) {
                let [end, long] = [10, 34].map(|percent| digits * percent / 100);
                let votes = Votes::draw(
                    [end, long, digits - 2 * (end + long), long, end],
                    fill,
                    &mut rng(),
                );
                time(splitting(&format!("oscar-growth-{}", fill.0), digits, &votes));
            }
        }
    }
}
