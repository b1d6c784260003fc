//! Following the position on the screen, to animate and to sound each change.

use std::time::Instant;

use crate::app::env::Env;
use crate::app::sound::Effect;
use crate::ruleset::Seat;
use crate::scene::{Animation, DURATION};
use crate::session::Session;
use crate::state::{Deed, Move, State};

/// What was last on the screen.
struct Seen {
    /// The model, the viewer and whether all was shown. Across a change to these, nothing has moved.
    frame: (u64, Option<Seat>, bool),
    events: usize,
    state: State,
}

#[derive(Default)]
pub struct Motions {
    seen: Option<Seen>,
    /// One for each panel, and when they began.
    playing: Option<(Vec<Animation>, Instant)>,
    /// The position that they start from.
    before: State,
    is_animated: bool,
    has_rolled: bool,
    /// The person has just carried the piece there themselves.
    pub was_dragged: bool,
}

impl Motions {
    pub fn follow(&mut self, session: &Session, env: &Env) {
        let (model, events, viewer) =
            (session.game().model(), session.snapshot().view.events(), session.snapshot().view.viewer());
        let frame = (model.serial, viewer, session.is_revealed());
        let before = self.seen.replace(Seen { frame, events: events.len(), state: session.snapshot().shown.clone() });
        let Some(before) = before.filter(|it| it.frame != frame || it.events != events.len()) else { return };
        let (was_dragged, last) =
            (std::mem::take(&mut self.was_dragged), session.snapshot().record[..events.len()].last().copied());
        self.playing = None;
        let Some(last) =
            last.filter(|_| before.frame == frame && before.events + 1 == events.len() && !session.is_running())
        else {
            return;
        };
        let mv = if let Deed::Move(mv) = last.deed { Some(mv) } else { None };
        let panels = model.panels(viewer.unwrap_or(Seat::FIRST));
        let mut animations: Vec<_> = panels
            .iter()
            .map(|it| Animation::new(model, it, [&before.state, &session.snapshot().shown], mv, last.seat))
            .collect();
        if mv.is_some() {
            env.audio.play(if animations.iter().any(Animation::is_violent) { Effect::Capture } else { Effect::Move });
        }
        if let Some(target) = mv.and_then(Move::to).filter(|_| was_dragged) {
            animations.iter_mut().for_each(|animation| animation.skip_slide_to(target));
        }
        self.has_rolled = model.has_rolled(&before.state, &session.snapshot().shown);
        self.is_animated = env.settings.animations;
        self.before = before.state;
        self.playing = Some((animations, Instant::now()));
    }

    pub fn is_playing(&self) -> bool {
        self.is_animated && self.playing.as_ref().is_some_and(|(_, began)| began.elapsed() < DURATION)
    }

    /// The position before the move that is being played out, and how far along that is.
    pub fn origin(&self) -> Option<(&State, f32)> {
        self.on(0).map(|(_, moment)| (&self.before, moment))
    }

    /// How far along the roll of the dice is, while they tumble.
    pub fn tumbling(&self) -> Option<f32> {
        self.on(0).filter(|_| self.has_rolled).map(|(_, moment)| moment)
    }

    /// A panel's animation of the last move, once that is over.
    pub fn aftermath(&self, panel: usize) -> Option<&Animation> {
        self.playing.as_ref().filter(|_| !self.is_playing())?.0.get(panel)
    }

    /// A panel's animation, with how far along it is.
    pub fn on(&self, panel: usize) -> Option<(&Animation, f32)> {
        let (animations, began) = self.playing.as_ref().filter(|_| self.is_playing())?;
        Some((animations.get(panel)?, began.elapsed().div_duration_f32(DURATION)))
    }
}
