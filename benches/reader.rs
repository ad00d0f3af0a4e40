//! `contest-io` beside other ways to read numbers.

use std::hint::black_box;

use benches::inputs;
use benches::readers::{CONTENDERS, byte_sum};
use criterion::{BenchmarkId, Criterion, SamplingMode};

fn reader(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("reader");
    group.sampling_mode(SamplingMode::Flat);
    for count in [50_000, 5_000_000] {
        for (lengths, shortest) in [("nine-digit", 9), ("mixed", 1)] {
            for (layout, separator) in [("spaces", " "), ("crlf", "\r\n")] {
                let input = format!("{count}-{lengths}-{layout}");
                let text = inputs::pens(count, shortest, separator);
                let sums = CONTENDERS.map(|(_, read)| read(&text));
                assert!(sums.iter().all(|&sum| sum == sums[0]), "{input}: {sums:?}");
                for (name, read) in CONTENDERS.into_iter().chain([("byte-sum", byte_sum as _)]) {
                    group.bench_function(BenchmarkId::new(name, &input), |b| {
                        b.iter(|| read(black_box(&text)))
                    });
                }
            }
        }
    }
}

fn main() {
    benches::run(&[reader]);
}
