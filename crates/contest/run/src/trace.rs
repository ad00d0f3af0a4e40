//! Asks a process whose time has run out which line it is on.

use std::fs::File;
use std::io;
use std::time::{Duration, Instant};

use crate::printed;
use crate::request::Sample;
use crate::watch::Watch;

/// The CPU time that it gets to answer. A checked C++ program takes about 0.2 s to look up its
/// line. By the clock that may be many seconds on a busy machine, so the clock does not count.
const TIME_TO_ANSWER: Duration = Duration::from_secs(1);

/// What a program printed at the signal that came when its time ran out.
pub struct Trace {
    pub text: String,
    /// How many bytes it had printed until then.
    pub stdout_before: u64,
    pub stderr_before: u64,
}

/// A process that has been sent its signal, and how it stood at that moment.
pub struct Asked {
    pub when: Instant,
    cpu_before: Duration,
    stdout_before: u64,
    stderr_before: u64,
    watch: Watch,
}

impl Asked {
    pub fn now(cpu_before: Duration, [stdout_before, stderr_before]: [u64; 2]) -> Asked {
        let watch = Watch::new(TIME_TO_ANSWER);
        Asked { when: Instant::now(), cpu_before, stdout_before, stderr_before, watch }
    }

    /// Call it at each tick.
    pub fn has_had_its_time(&mut self, sample: Sample) -> bool {
        self.watch.note(sample);
        sample.cpu > self.cpu_before + TIME_TO_ANSWER
            || self.watch.has_waited()
            || self.watch.is_stuck()
    }

    pub fn has_printed(&self, words: &str, stdout: &File) -> bool {
        printed::text_from(stdout, self.stdout_before).is_ok_and(|text| text.contains(words))
    }

    pub fn answer(&self, stdout: &File, stderr: &File) -> io::Result<Trace> {
        let Asked { stdout_before, stderr_before, .. } = *self;
        let text = printed::text_from(stderr, stderr_before)?
            + &printed::text_from(stdout, stdout_before)?;
        Ok(Trace { text, stdout_before, stderr_before })
    }
}

#[test]
fn waiting_for_a_core_does_not_use_up_the_time_to_answer() {
    let ticks = |seconds| Duration::from_secs(seconds).div_duration_f64(crate::TICK) as usize;
    let cpu = Duration::from_secs(5);
    let queued = Sample { cpu, is_working: true, ..Sample::default() };

    let mut asked = Asked::now(cpu, [0, 0]);
    assert!(!(0..ticks(60)).any(|_| asked.has_had_its_time(queued)));
    assert!(asked.has_had_its_time(Sample { cpu: cpu + 2 * TIME_TO_ANSWER, ..queued }));

    let mut asked = Asked::now(cpu, [0, 0]);
    let asleep = Sample { is_working: false, ..queued };
    assert!((0..ticks(3)).any(|_| asked.has_had_its_time(asleep)));
}
