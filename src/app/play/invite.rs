//! The links of a hosted game: to copy, as a QR code, and who can reach them.

use egui::{Color32, Context, Label, Rect, RichText, Sense, Ui, Vec2, vec2};

use crate::app::env::Env;
use crate::app::widgets::{choice, confirm, dialog, focus_first, muted, primary, text_field, warning};
use crate::host::{Host, HostError, Link, PublicUrl, Reach, Venue, qr_code};
use crate::ruleset::Seat;
use crate::session::{Command, Player, Session};

const QR_SIDE: f32 = 170.0;
/// The light squares that a reader needs round a code.
const QUIET_ZONE: f32 = 4.0;

/// On this machine alone. A game that has been hosted before keeps its links.
pub fn start_host(session: &mut Session, env: &mut Env) -> Result<Host, HostError> {
    let (earlier, faults) = env.store.find_invitation(|invitation| invitation.match_id == session.match_id());
    env.report(faults);
    let reservation = earlier.map_or_else(|| env.store.new_invitation(String::new()), Ok)?;
    let venue = Venue {
        catalog: env.catalog.clone(),
        store: env.store.clone(),
        theme: (*env.theme).clone(),
        program: env.program.clone(),
    };
    Host::start(venue, reservation, Reach::default(), session)
}

/// The dialog, while it is open.
#[derive(Default)]
pub struct Invite {
    /// The place of the link on display.
    shown: usize,
    /// As it is typed.
    public_url: String,
    asks_to_open: bool,
}

fn show_code(ui: &mut Ui, url: &str, room: f32) {
    let (rows, (place, _)) = (qr_code(url), ui.allocate_exact_size(Vec2::splat(room), Sense::hover()));
    // Squares of whole pixels have no seams.
    let scale = ui.ctx().pixels_per_point();
    let square = (room * scale / (rows.len() as f32 + 2.0 * QUIET_ZONE)).floor() / scale;
    let corner = ((place.center() - Vec2::splat(square * rows.len() as f32 / 2.0)) * scale).round() / scale;
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(place, Color32::WHITE);
    for (y, row) in rows.iter().enumerate() {
        for x in (0..row.len()).filter(|&x| row[x]) {
            let rect = Rect::from_min_size(corner + vec2(x as f32, y as f32) * square, Vec2::splat(square));
            mesh.add_colored_rect(rect, Color32::BLACK);
        }
    }
    ui.painter().add(mesh);
}

fn move_host(host: &mut Host, reach: Reach, env: &mut Env) {
    if let Err(fault) = host.move_to(reach) {
        env.notice("fault-host", fault);
    }
}

impl Invite {
    /// Returns whether it stays open.
    pub fn show(&mut self, context: &Context, host: &mut Host, session: &mut Session, env: &mut Env) -> bool {
        let (words, theme) = env.look();
        if self.asks_to_open {
            let texts = ["ask-network", "ask-network-text", "open-to-network"].map(|key| words.say(key));
            let answer = confirm(context, &words, &theme, texts);
            if answer == Some(true) {
                move_host(host, Reach { listen: std::net::Ipv4Addr::UNSPECIFIED.into(), ..host.reach().clone() }, env);
            }
            self.asks_to_open = answer.is_none();
            return true;
        }
        let stays = dialog(context, &words.say("invite"), 640.0, |ui| {
            let height = (context.screen_rect().height() - 170.0).max(80.0);
            egui::ScrollArea::vertical().max_height(height).auto_shrink([false, true]).show(ui, |ui| {
                self.choose_seat(ui, host, session, env);
                if let Some(link) = host.links(session).get(self.shown) {
                    show_link(ui, link, host, env);
                }
                self.choose_reach(ui, host, env);
            });
            !ui.button(words.say("close")).clicked()
        });
        stays == Some(true)
    }

    fn choose_seat(&mut self, ui: &mut Ui, host: &Host, session: &mut Session, env: &Env) {
        let (game, links) = (session.game().clone(), host.links(session));
        let names = env.words.of(game.rules());
        ui.horizontal_wrapped(|ui| {
            for (place, link) in links.iter().enumerate() {
                let title = link.seat.map_or_else(|| env.words.say("spectators"), |seat| names.seat(seat));
                self.shown = if choice(ui, self.shown == place, title).clicked() { place } else { self.shown };
            }
            let others: Vec<Seat> =
                game.rules().moving_seats().filter(|&seat| !session.seating().is_guest(seat)).collect();
            for seat in others {
                if ui.button(env.words.fill("give-seat", [("side", names.seat(seat).into())])).clicked() {
                    session.obey(Command::Seat(seat, Box::new(Player::guest())));
                    self.shown = host.links(session).iter().position(|link| link.seat == Some(seat)).unwrap_or(0);
                }
            }
        });
    }

    fn choose_reach(&mut self, ui: &mut Ui, host: &mut Host, env: &mut Env) {
        let ((words, theme), reach) = (env.look(), host.reach().clone());
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            if reach.is_open() {
                ui.label(words.say("reach-network"));
                if ui.button(words.say("close-to-network")).clicked() {
                    move_host(host, Reach { listen: Reach::default().listen, ..reach.clone() }, env);
                }
            } else {
                ui.label(words.say(if reach.public_url.is_some() { "reach-tunnel" } else { "reach-machine" }));
                self.asks_to_open = ui.button(format!("{}…", words.say("open-to-network"))).clicked();
            }
        });
        let label =
            ui.label(muted(words.fill("public-url", [("port", reach.port.to_string().into())]), &theme).size(13.0));
        let field =
            ui.add(text_field(&mut self.public_url, 420.0).char_limit(300).hint_text("https://")).labelled_by(label.id);
        let typed: Option<PublicUrl> = self.public_url.parse().ok();
        if field.changed() {
            host.set_public_url(typed.clone());
        }
        if typed.is_none() && !self.public_url.trim().is_empty() {
            ui.label(warning(words.say("public-url-wrong"), &theme));
        }
    }
}

fn show_link(ui: &mut Ui, link: &Link, host: &Host, env: &mut Env) {
    let (words, theme) = env.look();
    ui.horizontal_top(|ui| {
        show_code(ui, &link.url, QR_SIDE);
        ui.vertical(|ui| {
            ui.label(words.say(if link.seat.is_some() { "link-for-seat" } else { "link-for-spectators" }));
            ui.add(Label::new(RichText::new(&link.url).monospace().size(12.0)).wrap());
            let copy = ui.add(primary(words.say("copy-link"), &theme));
            focus_first(&copy);
            if copy.clicked() {
                ui.ctx().copy_text(link.url.clone());
                env.toast(words.say("link-copied"));
            }
            ui.label(muted(words.fill("pages-open", [("count", host.pages(link.seat).into())]), &theme));
        });
    });
}
