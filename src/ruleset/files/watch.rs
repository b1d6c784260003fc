//! Noticing that the files of games and themes have changed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode};

use super::folder::PICTURE_EXTENSIONS;
use super::pack::is_pack;

/// An editor saves in several steps, so a change counts once the files have been still this long.
const QUIET: Duration = Duration::from_millis(25);
/// How often a folder that is not there is looked for.
const RETRY: Duration = Duration::from_millis(300);

/// A game may lie in a large folder, such as a home, of which only the top is watched.
const MAX_DEPTH: usize = 3;
const MAX_FOLDERS: usize = 1000;

const TEXT_EXTENSIONS: [&str; 6] = [".toml", ".rhai", ".ftl", ".csv", ".tsv", ".rle"];
const SOUND_EXTENSIONS: [&str; 7] = [".wav", ".mp3", ".ogg", ".oga", ".flac", ".aif", ".aiff"];

/// Watches whole folders, so it sees a file that is replaced by renaming another.
pub struct Watcher<W = RecommendedWatcher> {
    system: W,
    events: Receiver<(Instant, Event)>,
    /// The folders that were asked for, which need not exist yet.
    tops: Vec<PathBuf>,
    /// Those that the system has been given. On macOS and Windows it would keep a second watch beside the first.
    watched: HashSet<PathBuf>,
    last_change: Option<Instant>,
    last_retry: Instant,
}

impl Watcher {
    pub fn new() -> Result<Self, String> {
        Self::start().map_err(|error| format!("cannot watch for changes to files: {error}"))
    }
}

impl<W: notify::Watcher> Watcher<W> {
    fn start() -> notify::Result<Self> {
        let (sender, events) = channel();
        let pass_on = move |event: notify::Result<Event>| {
            // Reading the files is an event too.
            if let Some(event) = event.ok().filter(|it| !it.kind.is_access()) {
                let _ = sender.send((Instant::now(), event));
            }
        };
        let system = W::new(pass_on, notify::Config::default())?;
        Ok(Self {
            system,
            events,
            tops: Vec::new(),
            watched: HashSet::new(),
            last_change: None,
            last_retry: Instant::now(),
        })
    }

    /// Watches a folder and a few levels below it, from now or from when it is made.
    pub fn add(&mut self, folder: &Path) {
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        if !self.tops.contains(&folder) {
            self.watch_tree(&folder);
            self.tops.push(folder);
        }
    }

    /// Whether something has changed since this last said so. It does not block.
    pub fn has_changed(&mut self) -> bool {
        while let Ok((time, event)) = self.events.try_recv() {
            if self.take_in(&event) {
                self.last_change = Some(time);
            }
        }
        if self.last_retry.elapsed() >= RETRY {
            self.last_retry = Instant::now();
            let unwatched: Vec<PathBuf> = self.tops.iter().filter(|&it| !self.watched.contains(it)).cloned().collect();
            for top in unwatched {
                self.watch_tree(&top);
                if self.watched.contains(&top) {
                    self.last_change.get_or_insert_with(Instant::now);
                }
            }
        }
        let has_changed = self.last_change.take_if(|it| it.elapsed() >= QUIET).is_some();
        if has_changed {
            // The change may be a new folder.
            self.tops.clone().iter().for_each(|top| self.watch_tree(top));
        }
        has_changed
    }

    /// Returns once something has changed.
    pub fn wait(&mut self) {
        while !self.has_changed() {
            std::thread::sleep(QUIET / 2);
        }
    }

    /// Whether an event is about a game's file, or a folder that has come or gone.
    fn take_in(&mut self, event: &Event) -> bool {
        let comes_or_goes =
            matches!(event.kind, EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        let mut counts = event.need_rescan();
        for path in event.paths.iter().filter(|path| !is_hidden(path)) {
            if comes_or_goes && (self.watched.contains(path) || path.is_dir()) {
                // What has this name now, if anything, is another folder.
                for gone in self.watched.extract_if(|folder| folder.starts_with(path)) {
                    let _ = self.system.unwatch(&gone);
                }
                counts = true;
            }
            counts |= is_game_file(path);
        }
        counts
    }

    fn watch_tree(&mut self, top: &Path) {
        let (mut folders, mut next) = (vec![(top.to_owned(), 0)], 0);
        while let Some((folder, depth)) = folders.get(next).cloned() {
            next += 1;
            if !self.watched.contains(&folder) && self.system.watch(&folder, RecursiveMode::NonRecursive).is_ok() {
                self.watched.insert(folder.clone());
            }
            if depth < MAX_DEPTH {
                let paths = std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
                let inner = paths.filter(|path| !is_hidden(path) && path.is_dir()).take(MAX_FOLDERS - folders.len());
                folders.extend(inner.map(|path| (path, depth + 1)));
            }
        }
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether a ruleset or a theme could have a file of this name. A page for players is `NAME.LANGUAGE.md`.
fn is_game_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut extensions = TEXT_EXTENSIONS.iter().chain(&PICTURE_EXTENSIONS).chain(&SOUND_EXTENSIONS);
    is_pack(path)
        || extensions.any(|it| name.ends_with(it))
        || name.strip_suffix(".md").is_some_and(|stem| stem.contains('.'))
}

#[cfg(test)]
mod tests {
    use notify::event::{CreateKind, RemoveKind};

    use super::*;

    /// Keeps every watch that it is given, as the systems do that this guards against.
    struct Hoarder {
        watches: Vec<PathBuf>,
        handler: Box<dyn notify::EventHandler>,
    }

    impl notify::Watcher for Hoarder {
        fn new<F: notify::EventHandler>(handler: F, _: notify::Config) -> notify::Result<Self> {
            Ok(Self { watches: Vec::new(), handler: Box::new(handler) })
        }

        fn watch(&mut self, path: &Path, _: RecursiveMode) -> notify::Result<()> {
            self.watches.push(path.to_owned());
            Ok(())
        }

        fn unwatch(&mut self, path: &Path) -> notify::Result<()> {
            self.watches.retain(|it| it != path);
            Ok(())
        }

        fn kind() -> notify::WatcherKind {
            notify::WatcherKind::NullWatcher
        }
    }

    fn notices(watcher: &mut Watcher<Hoarder>, kind: EventKind, path: PathBuf) -> bool {
        watcher.system.handler.handle_event(Ok(Event::new(kind).add_path(path)));
        std::thread::sleep(QUIET);
        watcher.has_changed()
    }

    #[test]
    fn each_folder_is_watched_once_and_only_a_games_files_count() {
        let home = tempfile::tempdir().unwrap();
        let (top, art) = (home.path(), home.path().join("art"));
        let mut watcher = Watcher::<Hoarder>::start().unwrap();
        watcher.add(top);
        std::fs::create_dir(&art).unwrap();
        assert!(notices(&mut watcher, EventKind::Create(CreateKind::Folder), art.clone()));
        let edit = EventKind::Modify(ModifyKind::Any);
        for name in ["game.toml", "rules.rhai", "art/King.PNG", "about.en.md", "text.ro.ftl", "click.mp3"] {
            assert!(notices(&mut watcher, edit, top.join(name)), "{name}");
        }
        for name in ["log.txt", "log", "log.md", "out.json", ".#rules.rhai", "art"] {
            assert!(!notices(&mut watcher, edit, top.join(name)), "{name}");
        }
        assert_eq!(watcher.system.watches, [top, &art]);
        std::fs::remove_dir(&art).unwrap();
        assert!(notices(&mut watcher, EventKind::Remove(RemoveKind::Folder), art));
        assert_eq!(watcher.system.watches, [top]);
    }
}
