//! The links of a hosted game, which outlast the host. They are kept apart from its save, since people pass saves on.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use super::{Store, StoreError, file};
use crate::ruleset::MAX_SEATS;

/// 128 random bits, in hexadecimal. Whoever knows one has its seat.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

impl Token {
    const DIGITS: usize = 32;

    /// The thread's generator is a cryptographic one, which the system seeds.
    fn new() -> Self {
        Self(format!("{:032x}", rand::random::<u128>()))
    }

    /// It takes as long for a near miss as for a wide one.
    pub fn is(&self, text: &str) -> bool {
        self.0.as_bytes().ct_eq(text.as_bytes()).into()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_whole = text.len() == Self::DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_whole { Ok(Self(text)) } else { Err("a token is 32 hexadecimal digits") }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invitation {
    /// What `host` was asked for, so that the same command finds it again. The window leaves it empty.
    pub request: String,
    /// The match that is being played. A rematch takes its place.
    #[serde(rename = "match")]
    pub match_id: String,
    /// The name of its file among the autosaves.
    pub autosave: PathBuf,
    pub port: u16,
    pub spectators: Token,
    pub seats: [Token; MAX_SEATS],
}

/// An invitation that no other process can use, for as long as this lasts.
pub struct Reservation {
    pub invitation: Invitation,
    path: PathBuf,
    _lock: fs::File,
}

impl Reservation {
    pub fn write(&self) -> Result<(), StoreError> {
        file::write(&self.path, &self.invitation)
    }
}

/// The system lets go of it when the process ends, however that happens.
fn lock(path: &Path) -> std::io::Result<fs::File> {
    let lock = file::lock_file(path)?;
    lock.try_lock()?;
    Ok(lock)
}

impl Store {
    fn invitation_folder(&self) -> PathBuf {
        self.home.join("hosted")
    }

    /// The autosave of the match that an invitation is to.
    pub fn autosave_of(&self, invitation: &Invitation) -> PathBuf {
        self.home.join("autosaves").join(invitation.autosave.file_name().unwrap_or_default())
    }

    /// The autosaves that somebody's link leads to.
    pub(super) fn hosted_autosaves(&self) -> Vec<PathBuf> {
        let paths = file::list(&self.invitation_folder());
        paths.iter().filter_map(|path| Some(self.autosave_of(&file::read(path).ok()?))).collect()
    }

    /// The latest that fits and is not in use, with the faults of those that cannot be read.
    pub fn find_invitation(&self, fits: impl Fn(&Invitation) -> bool) -> (Option<Reservation>, Vec<StoreError>) {
        let (mut paths, mut faults) = (file::list(&self.invitation_folder()), Vec::new());
        paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|it| it.modified()).ok()));
        for path in paths {
            match file::read::<Invitation>(&path) {
                Ok(invitation) if fits(&invitation) => {
                    if let Ok(lock) = lock(&path) {
                        return (Some(Reservation { invitation, path, _lock: lock }), faults);
                    }
                }
                Ok(_) => {}
                Err(fault) => faults.push(fault),
            }
        }
        (None, faults)
    }

    /// With fresh tokens. It is not on disk until it is written.
    pub fn new_invitation(&self, request: String) -> Result<Reservation, StoreError> {
        let folder = self.invitation_folder();
        let path = folder.join(format!("{:016x}.toml", rand::random::<u64>()));
        let mut private = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        let made = fs::create_dir_all(&self.home).and_then(|()| private.recursive(true).create(&folder));
        let lock = made.and_then(|()| lock(&path)).map_err(file::cannot_write(&path))?;
        let invitation = Invitation {
            request,
            match_id: String::new(),
            autosave: PathBuf::new(),
            port: 0,
            spectators: Token::new(),
            seats: std::array::from_fn(|_| Token::new()),
        };
        Ok(Reservation { invitation, path, _lock: lock })
    }
}
