//! The helper's side: it does one job at a time, and ends itself when one goes past a bound.

use std::io;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use super::protocol::{self, Failure, Job, Made, Reply};
use super::{picture, sound};

const PICTURE_TIME: Duration = Duration::from_secs(5);
const SOUND_TIME: Duration = Duration::from_secs(20);
const MAX_MEMORY: usize = 512 << 20;
const WATCH_EVERY: Duration = Duration::from_millis(5);
/// Parsing and drawing recurse over a picture's groups. One that overflows this ends only the helper.
const STACK: usize = 32 << 20;

/// Answers jobs until the input ends or one is given up. The caller must then end the process, which is the only
/// way to stop that job.
pub fn serve(mut input: impl io::BufRead, mut output: impl io::Write) -> io::Result<()> {
    while let Ok((job, bytes)) = protocol::receive(&mut input) {
        match within_bounds(job, bytes)? {
            Ok(Made { bytes, left_out }) => protocol::send(&mut output, Reply::Ok(left_out), &bytes)?,
            Err(failure @ Failure::GivenUp(_)) => return protocol::send(&mut output, Reply::Err(failure), &[]),
            Err(failure) => protocol::send(&mut output, Reply::Err(failure), &[])?,
        }
    }
    Ok(())
}

/// Does a job on this thread, however long it takes.
pub(super) fn work(job: Job, bytes: Vec<u8>) -> Result<Made, Failure> {
    match job {
        Job::Draw(drawing) => picture::draw(&bytes, drawing),
        Job::Embed(drawing) => picture::embed(&bytes, drawing),
        Job::Decode => sound::decode(bytes),
    }
}

fn within_bounds(job: Job, bytes: Vec<u8>) -> io::Result<Result<Made, Failure>> {
    let (began, (sender, result)) = (Instant::now(), channel());
    std::thread::Builder::new().stack_size(STACK).spawn(move || {
        let _ = sender.send(work(job, bytes));
    })?;
    let time = if matches!(job, Job::Decode) { SOUND_TIME } else { PICTURE_TIME };
    loop {
        let cost = match result.recv_timeout(WATCH_EVERY) {
            Ok(made) => return Ok(made),
            // A decoder has panicked.
            Err(RecvTimeoutError::Disconnected) => return Ok(Err(Failure::broken("it is damaged"))),
            Err(_) if began.elapsed() > time => format!("{} seconds", time.as_secs()),
            Err(_) if memory_in_use() > MAX_MEMORY => format!("{} MB of memory", MAX_MEMORY >> 20),
            Err(_) => continue,
        };
        return Ok(Err(Failure::GivenUp(format!("it takes more than {cost}"))));
    }
}

fn memory_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |it| it.physical_mem)
}
