//! Keeping a hosted game going with no window: its agents and clocks, its files, and its autosave.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::common::GameFlags;
use super::output::{self, note};
use crate::game::describe_outcome;
use crate::host::Host;
use crate::ruleset::{Catalog, Watcher};
use crate::script::Tier;
use crate::session::{Keeper, News, Reloaded, Session};
use crate::store::Store;

/// How long it waits for a page, before it looks at the agents, the clocks and the files again.
const NAP: Duration = Duration::from_millis(8);

pub struct Serving {
    pub session: Session,
    pub host: Host,
    store: Store,
    keeper: Keeper,
    watcher: Option<Watcher>,
    interrupted: Arc<AtomicBool>,
    tier: Tier,
    /// Standard output is not kept for one line of JSON.
    is_talkative: bool,
}

impl Serving {
    pub fn new(mut session: Session, host: Host, store: Store, flags: &GameFlags) -> Self {
        let (mut watcher, catalog) = (Watcher::new().map_err(note).ok(), Catalog::standard());
        if let Some(watcher) = &mut watcher {
            catalog.folders().chain(session.game().rules().folders()).for_each(|folder| watcher.add(folder));
        }
        // The rules may have been edited since the game was saved.
        session.reload(&catalog, flags.tier());
        let interrupted = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&interrupted);
        // Without a handler, the game is as safe as its last autosave.
        let _ = ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed));
        let keeper = Keeper::new(store.clone());
        keeper.prune_autosaves();
        Self { session, host, store, keeper, watcher, interrupted, tier: flags.tier(), is_talkative: !flags.json }
    }

    /// Until it is interrupted.
    pub fn run(mut self) -> anyhow::Result<()> {
        while !self.interrupted.load(Ordering::Relaxed) {
            self.host.wait(NAP);
            if self.watcher.as_mut().is_some_and(Watcher::has_changed) {
                self.session.reload(&Catalog::standard(), self.tier);
            }
            self.session.advance(Instant::now());
            self.host.serve(&mut self.session);
            if let Some(fault) = self.session.take_fault() {
                note(fault);
                self.host.tell_of_fault();
            }
            if self.session.is_autosave_due() {
                self.session.autosave(&self.store, &self.keeper);
            }
            for news in self.session.take_news() {
                self.hear(news)?;
            }
            self.keeper
                .take_faults()
                .into_iter()
                .chain(self.host.take_faults())
                .for_each(|fault| note(format!("error: {fault}")));
        }
        self.session.autosave(&self.store, &self.keeper);
        self.keeper.flush();
        note(format!("The game is in {}", self.session.autosave_path(&self.store).display()));
        self.keeper.take_faults().pop().map_or(Ok(()), |fault| Err(fault.into()))
    }

    fn hear(&mut self, news: News) -> anyhow::Result<()> {
        self.host.hear(&news, &self.session);
        let line = match news {
            News::Moved { is_tick: false, line, .. } => line,
            News::WentBack(events) => format!("Back to move {events}"),
            News::Noted(author) => {
                let path = self.session.autosave_path(&self.store).display().to_string();
                format!("{author} has left a note. To read it: rulesmith replay {}", output::quoted(&path))
            }
            News::Ended(outcome) => {
                let (result, reason) = describe_outcome(self.session.game().model(), outcome);
                format!("{result} ({reason})")
            }
            News::RematchAgreed => {
                self.session = Session::new(self.session.rematch())?;
                "A new game has begun".to_owned()
            }
            News::Reloaded(reloaded) => {
                let seating = self.session.seating();
                match &reloaded {
                    Reloaded::Broken(fault) => note(fault),
                    Reloaded::Cut { .. } if self.session.turn().is_some_and(|seat| seating.agent(seat).is_some()) => {
                        note(
                            "The computer waits, in case the next edit brings the lost moves back. To play on from here, press Ctrl+C and give the same command.",
                        );
                    }
                    _ => {}
                }
                let Some(line) = reloaded.line() else { return Ok(()) };
                line
            }
            News::Printed(line) | News::Forfeited(line) => {
                note(line);
                return Ok(());
            }
            News::DisplayFault(fault) => {
                note(fault);
                return Ok(());
            }
            _ => return Ok(()),
        };
        // The game goes on even if nobody is reading.
        let _ = self.is_talkative.then(|| output::say(line));
        Ok(())
    }
}
