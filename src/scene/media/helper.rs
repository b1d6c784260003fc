//! The program's side of the helper: starting it, giving it jobs, and starting it again after one has ended it.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::protocol::{self, Drawing, Failure, Job, Made, Reply};
use super::serve::work;
use crate::ruleset::{Picture, SoundFile, decode};

/// The hidden command that makes the program a helper.
pub const HELPER_COMMAND: &str = "media-helper";

/// Draws and decodes files that cannot be trusted. Its process starts with the first job, and ends when it is dropped.
pub struct Helper {
    /// With none, the files are trusted, and the work is done in this process.
    program: Option<PathBuf>,
    process: Option<Process>,
    /// The files that were given up, by a hash of their bytes, so that none costs its time twice.
    given_up: HashMap<u64, Failure>,
    hasher: RandomState,
}

struct Process {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Process {
    fn start(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.arg(HELPER_COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { child, input, output: BufReader::new(output) })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Helper {
    /// `program` is Rulesmith's binary.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: Some(program.into()), ..Self::trusting() }
    }

    /// For a program that has no such binary to start. Nothing bounds its jobs.
    pub fn trusting() -> Self {
        Self { program: None, process: None, given_up: HashMap::new(), hasher: RandomState::new() }
    }

    pub fn draw(&mut self, picture: &Picture, drawing: Drawing) -> Result<Made, Failure> {
        let bytes = picture.bytes.as_ref().map_err(|cause| Failure::Unfit(cause.clone()))?;
        self.run(Job::Draw(drawing), bytes)
    }

    /// A picture as a `data:` URI that holds nothing but shapes or pixels.
    pub fn embed(&mut self, picture: &Picture, drawing: Drawing) -> Result<String, Failure> {
        let bytes = picture.bytes.as_ref().map_err(|cause| Failure::Unfit(cause.clone()))?;
        Ok(decode(&self.run(Job::Embed(drawing), bytes)?.bytes).text)
    }

    /// A sound's samples, in one channel at [`SAMPLE_RATE`](super::SAMPLE_RATE).
    pub fn decode(&mut self, sound: &SoundFile) -> Result<Vec<f32>, Failure> {
        let made = self.run(Job::Decode, &sound.read().map_err(Failure::Broken)?)?;
        Ok(bytemuck::pod_collect_to_vec(&made.bytes))
    }

    fn run(&mut self, job: Job, bytes: &[u8]) -> Result<Made, Failure> {
        let Some(program) = &self.program else { return work(job, bytes.to_vec()) };
        let key = self.hasher.hash_one(bytes);
        if let Some(failure) = self.given_up.get(&key) {
            return Err(failure.clone());
        }
        let cannot_start =
            |error| Failure::Unfit(format!("{} cannot be started to read it: {error}", program.display()));
        let mut process = self.process.take().map_or_else(|| Process::start(program), Ok).map_err(cannot_start)?;
        let answer = protocol::send(&mut process.input, job, bytes)
            .and_then(|()| protocol::receive::<Reply>(&mut process.output));
        let crashed = || Failure::GivenUp("it is nested too deeply, or needs too much memory".to_owned());
        let (reply, bytes) = answer.unwrap_or_else(|_| (Err(crashed()), Vec::new()));
        match &reply {
            Err(failure @ Failure::GivenUp(_)) => drop(self.given_up.insert(key, failure.clone())),
            _ => self.process = Some(process),
        }
        reply.map(|left_out| Made { bytes, left_out })
    }
}
