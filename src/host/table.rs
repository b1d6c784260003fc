//! The host itself: its port, its links, and what a front calls to keep it going.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use super::audience::Audience;
use super::limits;
use super::links::{Link, PublicUrl, Reach};
use super::protocol::Reason;
use super::scoreboard::Announcement;
use super::server::Server;
use super::socket::{Arrival, Content};
use super::studio::Studio;
use super::visitor::Visitor;
use crate::ruleset::{Catalog, Seat};
use crate::scene::Theme;
use crate::session::{News, Session};
use crate::store::{Reservation, Store, StoreError};

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("port {0} is in use by another program; close that, or choose another port")]
    PortInUse(u16),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, std::io::Error),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// What a host needs of the program round it.
pub struct Venue {
    pub catalog: Catalog,
    pub store: Store,
    pub theme: Theme,
    /// Rulesmith's binary.
    pub program: PathBuf,
}

pub struct Host {
    venue: Venue,
    reservation: Reservation,
    reach: Reach,
    base: String,
    server: Option<Server>,
    inbox: (SyncSender<Arrival>, Receiver<Arrival>),
    /// One that has been waited for, and not yet read.
    early: Option<Arrival>,
    audience: Audience,
    /// The guests who have come since it started.
    arrived: Vec<Seat>,
    faults: Vec<StoreError>,
}

impl Host {
    pub fn start(
        venue: Venue,
        reservation: Reservation,
        reach: Reach,
        session: &mut Session,
    ) -> Result<Self, HostError> {
        let mut host = Self {
            audience: Audience::new(Studio::new(session.game(), &venue.theme, venue.program.clone())),
            venue,
            reservation,
            reach: reach.clone(),
            base: String::new(),
            server: None,
            inbox: sync_channel(limits::WAITING_MESSAGES),
            early: None,
            arrived: Vec::new(),
            faults: Vec::new(),
        };
        host.listen(reach)?;
        host.keep_invitation(session)?;
        Ok(host)
    }

    fn listen(&mut self, reach: Reach) -> Result<(), HostError> {
        let invitation = &mut self.reservation.invitation;
        let start = |port: u16| {
            let address = SocketAddr::new(reach.listen, port);
            Server::start(address, invitation.clone(), self.inbox.0.clone()).map_err(|cause| match cause.kind() {
                ErrorKind::AddrInUse => HostError::PortInUse(port),
                _ => HostError::Listen(address, cause),
            })
        };
        let server = if reach.port == 0 { start(invitation.port).or_else(|_| start(0))? } else { start(reach.port)? };
        invitation.port = server.port;
        self.reach = Reach { port: server.port, ..reach };
        (self.base, self.server) = (self.reach.base(), Some(server));
        Ok(())
    }

    /// Listens elsewhere, or else where it did. Pages connect again by themselves.
    pub fn move_to(&mut self, reach: Reach) -> Result<(), HostError> {
        self.server = None;
        self.audience.visitors.clear();
        self.listen(reach).or_else(|fault| self.listen(self.reach.clone()).and(Err(fault)))?;
        Ok(self.reservation.write()?)
    }

    /// Only the links change.
    pub fn set_public_url(&mut self, url: Option<PublicUrl>) {
        self.reach.public_url = url;
        self.base = self.reach.base();
    }

    /// The save comes first, so that an invitation never leads to a game which is not there.
    fn keep_invitation(&mut self, session: &mut Session) -> Result<(), StoreError> {
        let path = session.autosave_path(&self.venue.store).to_owned();
        let invitation = &mut self.reservation.invitation;
        invitation.match_id = session.match_id().to_owned();
        invitation.autosave = path.file_name().unwrap_or_default().into();
        session.save_to(&path)?;
        self.reservation.write()
    }

    pub fn reach(&self) -> &Reach {
        &self.reach
    }

    /// One for each guest's seat, and then the spectators'.
    pub fn links(&self, session: &Session) -> Vec<Link> {
        let invitation = &self.reservation.invitation;
        let seats = session.seating().guests().into_iter().map(|seat| (Some(seat), &invitation.seats[seat.index()]));
        seats.chain([(None, &invitation.spectators)]).map(|(seat, token)| Link::new(&self.base, seat, token)).collect()
    }

    /// How many pages are open by a seat's link, or by the spectators'.
    pub fn pages(&self, seat: Option<Seat>) -> usize {
        self.audience.visitors.iter().filter(|visitor| visitor.ticket == seat).count()
    }

    pub fn take_faults(&mut self) -> Vec<StoreError> {
        std::mem::take(&mut self.faults)
    }

    /// For a front that has no frames. It returns early if a page has something to say.
    pub fn wait(&mut self, longest: Duration) {
        self.early = self.early.take().or_else(|| self.inbox.1.recv_timeout(longest).ok());
    }

    /// A front passes on all the session's news.
    pub fn hear(&mut self, news: &News, session: &Session) {
        let (audience, events) = (&mut self.audience, session.milestone().1);
        audience.announcements.retain(|announcement| announcement.after <= events);
        match news {
            News::Reloaded(reloaded) => {
                audience.studio.forget_lessons();
                if let Some(announcement) = Announcement::of(reloaded, events) {
                    audience.announcements.retain(|earlier| earlier.after < events);
                    audience.announcements.push(announcement);
                    audience.announce(|words| announcement.text(words));
                }
            }
            News::WentBack(_) => audience.announce(|words| words.say("page-taken-back")),
            _ => {}
        }
    }

    /// What the fault is stays with the designer, since its message may hold a secret.
    pub fn tell_of_fault(&self) {
        self.audience.announce(|words| words.say("page-fault"));
    }

    /// Does what the pages have asked, and brings them up to date. It blocks only to save a rematch. Returns
    /// whether a page was heard.
    pub fn serve(&mut self, session: &mut Session) -> bool {
        self.follow(session);
        let arrivals: Vec<Arrival> =
            self.early.take().into_iter().chain(self.inbox.1.try_iter().take(limits::WAITING_MESSAGES)).collect();
        let has_heard = !arrivals.is_empty();
        for arrival in arrivals {
            self.take_in(arrival, session);
            self.audience.numbering.follow(session);
        }
        self.audience.visitors.retain(|visitor| !visitor.mailbox.is_closed());
        self.audience.is_waiting = session.seating().guests().iter().any(|seat| !self.arrived.contains(seat));
        session.wait_for_a_guest(self.audience.is_waiting);
        self.audience.publish(session, &self.venue.catalog);
        has_heard
    }

    /// The session may be of a rematch now, or have new rules.
    fn follow(&mut self, session: &mut Session) {
        if self.reservation.invitation.match_id != session.match_id() {
            self.audience.announcements.clear();
            self.audience.announce(|words| words.say("page-new-game"));
            let kept = self.keep_invitation(session);
            self.faults.extend(kept.err());
        }
        if self.audience.studio.game.model().serial != session.game().model().serial {
            self.audience.adopt(Studio::new(session.game(), &self.venue.theme, self.venue.program.clone()));
        }
        self.audience.numbering.follow(session);
    }

    fn take_in(&mut self, Arrival { mailbox, content }: Arrival, session: &mut Session) {
        let place = self.audience.visitors.iter().position(|visitor| Arc::ptr_eq(&visitor.mailbox, &mailbox));
        match (content, place) {
            (Content::Joined(ticket), _) => self.admit(Visitor::new(mailbox, ticket)),
            (Content::Request(request), Some(place)) => {
                if let Err(reason) = request.and_then(|request| self.audience.obey(place, request, session)) {
                    mailbox.post(reason.letter(&self.audience.words(self.audience.visitors[place].look.as_ref())));
                }
            }
            (Content::Left, Some(place)) => drop(self.audience.visitors.remove(place)),
            (_, None) => {}
        }
    }

    fn admit(&mut self, visitor: Visitor) {
        let (ticket, others) = (visitor.ticket, self.pages(visitor.ticket));
        self.arrived.extend(ticket.filter(|seat| !self.arrived.contains(seat)));
        let visitors = &mut self.audience.visitors;
        visitors.push(visitor);
        let (leaver, reason) = match ticket {
            None if others >= limits::SPECTATORS => (visitors.pop(), Reason::Full),
            Some(_) if others >= limits::PAGES_FOR_A_SEAT => {
                let oldest = visitors.iter().position(|other| other.ticket == ticket);
                (oldest.map(|place| visitors.remove(place)), Reason::Replaced)
            }
            _ => return,
        };
        if let Some(leaver) = leaver {
            leaver.mailbox.post(reason.letter(&self.audience.words(leaver.look.as_ref())));
            leaver.mailbox.close();
        }
    }
}
