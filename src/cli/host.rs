//! `rulesmith host`

use std::net::IpAddr;

use anyhow::anyhow;
use serde_json::json;

use super::common::{GameArgs, fresh_seed};
use super::output::{self, note};
use super::{play, players, serving};
use crate::host::{Host, PublicUrl, Reach, Venue};
use crate::ruleset::{Catalog, Seat, Setting};
use crate::script::with_deep_stack;
use crate::search::{Blueprint, HUMAN};
use crate::session::{Player, Session, Terms};
use crate::store::{Clocks, GameClock, Reservation, Store};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Who plays each seat: `remote` for a guest, an agent, or `human` for the window [default: all `remote`]
    #[arg(long, value_name = "LIST")]
    players: Option<String>,
    /// The port to listen on; 0 is the one that this game had before, or else a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// The address to listen on; 0.0.0.0 opens the game to your network
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = parse_address)]
    listen: IpAddr,
    /// What the links begin with, behind a tunnel or a reverse proxy
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Each player's minutes for the game, and the seconds that each turn adds, as in 5+3
    #[arg(long, value_name = "MINUTES[+SECONDS]", value_parser = parse_clock)]
    clock: Option<GameClock>,
    /// Begin a new game with new links, even if this command has left one unfinished
    #[arg(long)]
    new: bool,
    #[command(flatten)]
    game: GameArgs,
}

fn parse_address(text: &str) -> Result<IpAddr, &'static str> {
    let address = if text.eq_ignore_ascii_case("localhost") { "127.0.0.1" } else { text.trim_matches(['[', ']']) };
    address.parse().map_err(|_| "expected an address of this machine, such as 0.0.0.0; the port goes in --port")
}

fn parse_clock(text: &str) -> Result<GameClock, &'static str> {
    let (minutes, increment) = text.split_once('+').unwrap_or((text, "0"));
    let number = |text: &str| text.trim().parse::<u16>().ok().map(u32::from);
    let clock = number(minutes).filter(|&minutes| minutes > 0).zip(number(increment));
    clock
        .map(|(minutes, increment)| GameClock::new(60 * minutes, increment))
        .ok_or("expected whole minutes, as in 10 or 5+3")
}

impl Args {
    /// All that makes one hosted game another than the last. Where it listens does not.
    fn request(&self, terms: &Terms) -> String {
        let flags = &self.game.flags;
        let game = std::fs::canonicalize(&self.game.game)
            .map_or(terms.game.rules().id.clone(), |path| path.display().to_string());
        let players: Vec<String> = terms.players.iter().map(|player| player.participant().agent).collect();
        let settings: Vec<String> = flags.settings.iter().map(Setting::to_string).collect();
        let clock = self.clock.map(|clock| [clock.seconds, clock.increment_seconds]);
        json!([game, players, settings, flags.seed, flags.position, flags.moves, clock]).to_string()
    }

    fn new_terms(&self) -> anyhow::Result<Terms> {
        let flags = &self.game.flags;
        let loaded = flags.load_seeded(&self.game.game, Some(flags.seed.unwrap_or_else(fresh_seed)))?;
        let players = match &self.players {
            Some(list) => players::parse(&loaded.game, list)?,
            None => vec![Player::guest(); loaded.game.traits().movers],
        };
        let terms = players::seat(loaded, flags, players, flags.threads.map(usize::from))?;
        Ok(Terms { clocks: Clocks { game: self.clock, ..Clocks::default() }, ..terms })
    }
}

/// The game that an invitation is to, unless that is over or gone. It goes on under the rules as they are now.
fn unfinished(store: &Store, reservation: &Reservation, fresh: &Terms) -> anyhow::Result<Option<Terms>> {
    let path = store.autosave_of(&reservation.invitation);
    let Some(mut save) = path.exists().then(|| store.read_autosave(&path)).transpose()?.filter(|save| !save.over)
    else {
        return Ok(None);
    };
    save.game.clone_from(&fresh.game.rules().id);
    let mut terms = Terms::of_save(&save, &Catalog::standard(), fresh.game.program().tier())?;
    for (player, given) in terms.players.iter_mut().zip(&fresh.players) {
        match &given.agent {
            // A save cannot name another program, but the command line can.
            Some(agent) if agent.is_outside() => player.agent = Some(Blueprint::trusted(&terms.game, agent.name())?),
            Some(agent) if terms.follows_files && player.agent.is_some() => player.agent = Some(agent.clone()),
            _ => {}
        }
    }
    note(format!("Going on with the game in {}; --new begins another", path.display()));
    Ok(Some(Terms { autosave: Some(path), follows_files: true, ..terms }))
}

fn begin(args: &Args, store: &Store) -> anyhow::Result<(Terms, Session, Host)> {
    let fresh = args.new_terms()?;
    let request = args.request(&fresh);
    let (earlier, faults) = store.find_invitation(|invitation| invitation.request == request && !args.new);
    faults.iter().for_each(|fault| note(format!("warning: {fault}")));
    let resumed = earlier.as_ref().map(|reservation| unfinished(store, reservation, &fresh)).transpose();
    let resumed =
        resumed.map_err(|fault| anyhow!("the unfinished game cannot be opened; --new begins another\n{fault}"))?;
    let terms = resumed.flatten().unwrap_or(Terms { autosave: Some(store.new_autosave_path()), ..fresh });
    let reservation = earlier.map_or_else(|| store.new_invitation(request), Ok)?;

    let (mut session, earlier_port) = (Session::new(terms.clone())?, reservation.invitation.port);
    let venue = Venue {
        catalog: Catalog::standard(),
        store: store.clone(),
        theme: store.chosen_theme(),
        program: std::env::current_exe()?,
    };
    let reach = Reach { listen: args.listen, port: args.port, public_url: args.public_url.clone() };
    let host = Host::start(venue, reservation, reach, &mut session)?;
    if args.port == 0 && ![0, host.reach().port].contains(&earlier_port) {
        note(format!("warning: port {earlier_port} is in use, so the links have changed"));
    }
    Ok((terms, session, host))
}

fn show_links(host: &Host, session: &Session, as_json: bool) -> anyhow::Result<()> {
    let (links, rules, reach) = (host.links(session), session.game().rules(), host.reach());
    let objects: Vec<_> =
        links.iter().map(|link| json!({ "seat": link.seat.map(Seat::number), "url": link.url })).collect();
    output::result(as_json, &json!({ "links": objects, "port": reach.port }), || {
        let mut text = format!(
            "{} is served on port {}. Ctrl+C stops it, and the same command goes on.\n",
            rules.name, reach.port
        );
        for link in &links {
            text +=
                &format!("\n{}: {}", link.seat.map_or("Spectators", |seat| &rules.player(seat).name.text), link.url);
        }
        if !reach.is_open() && reach.public_url.is_none() {
            text += "\n\nThese links work only on this machine. For your network, add --listen 0.0.0.0";
        }
        text + "\n"
    })
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (store, flags) = (Store::standard(), &args.game.flags);
    let needs_window =
        args.players.iter().flat_map(|list| list.split(',')).any(|name| name.trim().eq_ignore_ascii_case(HUMAN));
    if needs_window {
        let (terms, session, host) = begin(args, &store)?;
        show_links(&host, &session, flags.json)?;
        return Ok(play::open_window(Some(terms), Some(host), flags)?);
    }
    with_deep_stack(|| {
        let (_, session, host) = begin(args, &store)?;
        let serving = serving::Serving::new(session, host, store.clone(), flags);
        show_links(&serving.host, &serving.session, flags.json)?;
        serving.run()
    })
}
