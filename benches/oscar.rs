//! Races the Oscar splitter on 50 digits, on the statement's 45, and on sizes up to 10 000.

use oscar_votes::Reader;

use crate::inputs::{NINES, ONES, ONES_AND_TWOS, RANDOM, SHAPES, Votes, rng};
use crate::race::Races;
use crate::splitters::{Lengths, assert_agrees, four_loops, plain, pruned, tally};

struct Baseline {
    name: &'static str,
    split: fn(&Votes) -> Vec<Lengths>,
    /// The longest input that the baseline gets. At twice as many digits, one run takes seconds.
    max_digits: usize,
}

const BASELINES: [Baseline; 3] = [
    Baseline { name: "four-loops", split: four_loops, max_digits: 100 },
    Baseline { name: "pruned", split: pruned, max_digits: 100 },
    Baseline { name: "plain", split: plain, max_digits: 1000 },
];

/// Races our splitter against each baseline that can cope with this many digits.
fn race_splitters(
    races: &mut Races,
    group: &str,
    input: &str,
    digits: usize,
    draw: impl Fn() -> Votes,
) {
    let baselines: Vec<&Baseline> =
        BASELINES.iter().filter(|baseline| digits <= baseline.max_digits).collect();
    let mut race = races.on(group, input, || {
        let votes = draw();
        for baseline in &baselines {
            assert_agrees(&votes, baseline.split);
        }
        votes
    });
    race.run("ours", |votes| std::hint::black_box(tally(votes).splits()).len());
    for baseline in &baselines {
        race.run(baseline.name, baseline.split);
    }
}

pub fn races(races: &mut Races) {
    race_fifty_digits(races);
    race_statement_limit(races);
    race_explanation(races);
    race_growth(races);
}

fn race_fifty_digits(races: &mut Races) {
    let mut rng = rng();
    let mut inputs = Vec::new();
    for shape in SHAPES {
        for fill in [RANDOM, ONES, NINES] {
            let name =
                format!("{}-{}", shape.map(|length| length.to_string()).join("-"), fill.name);
            inputs.push((name, Votes::draw(shape, fill, &mut rng)));
        }
    }
    for (name, votes) in &inputs {
        race_splitters(races, "oscar-50-digits", name, 50, || votes.clone());
    }
    for (name, votes) in &inputs {
        races.on("oscar-winner", name, || votes).run("ours", |votes| tally(votes).winner());
    }
}

/// Races on the longest string whose total is within the statement's 10^9.
fn race_statement_limit(races: &mut Races) {
    let counts = ["187654321", "234567891", "145678912", "256789123", "167891234"];
    let longest = || Votes::from_counts(counts.map(String::from));
    race_splitters(races, "oscar-45-digits", "statement-limit", 45, longest);
}

/// Times the slowest input that we know, from reading the text to writing the explanation.
fn race_explanation(races: &mut Races) {
    let slowest = || {
        let votes = Votes::draw([1200, 3300, 1200, 3100, 1200], NINES, &mut rng());
        format!("{}\n{}\n", votes.total, votes.digits)
    };
    races.on("oscar-explain", "10000-nines", slowest).run("ours", |input| {
        oscar_votes::solve(&mut Reader::new(input.as_bytes())).expect("it has a split").explain()
    });
}

/// Races on inputs of growing length.
fn race_growth(races: &mut Races) {
    for fill in [RANDOM, ONES, NINES, ONES_AND_TWOS] {
        let group = format!("oscar-growth-{}", fill.name);
        // The plot needs every size, but only for two kinds of digits.
        let is_plotted = [RANDOM, ONES].contains(&fill);
        let sizes: &[usize] = if is_plotted {
            &[25, 50, 100, 200, 500, 1000, 2000, 5000, 10_000]
        } else {
            &[500, 5000, 10_000]
        };
        for &digits in sizes {
            let draw = || Votes::draw(growth_shape(digits), fill, &mut rng());
            race_splitters(races, &group, &digits.to_string(), digits, draw);
        }
    }
}

/// A shape with two long counts that touch neither end of the string, so that both can start in
/// many places. For L digits, it has O(L^2) candidates.
fn growth_shape(digits: usize) -> Lengths {
    let outer = digits * 10 / 100;
    let long = digits * 34 / 100;
    [outer, long, digits - 2 * (outer + long), long, outer]
}
