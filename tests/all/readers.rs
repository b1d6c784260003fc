//! Each reader of outside input as a function of bytes, with good samples to mutate. None may panic, and what it accepts
//! must hold together. This file uses no other test, so that a coverage-guided fuzzer can include it.

use std::io::{Cursor, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use rulesmith::game::{Contest, Game, Start};
use rulesmith::host::{Host, Reach, Venue};
use rulesmith::network::{Fingerprint, Network};
use rulesmith::ruleset::{Catalog, Pattern, Setting};
use rulesmith::scene::media::Helper;
use rulesmith::scene::{Still, Theme, svg};
use rulesmith::script::Tier;
use rulesmith::search::{Blueprint, Stop};
use rulesmith::session::{Player, Session, Terms};
use rulesmith::state::{Chance, checksum};
use rulesmith::store::Store;
use tungstenite::Message;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// The error is why the input was refused.
type Attempt = anyhow::Result<()>;

pub struct Reader {
    /// Each has a number, which says what game it is for and which its mutants keep.
    pub samples: Vec<(usize, Vec<u8>)>,
    #[expect(clippy::type_complexity)]
    pub attempt: Box<dyn FnMut(usize, &[u8]) -> Attempt>,
}

fn of_text(samples: Vec<(usize, String)>, mut attempt: impl FnMut(usize, &str) -> Attempt + 'static) -> Reader {
    Reader {
        samples: samples.into_iter().map(|(number, text)| (number, text.into_bytes())).collect(),
        attempt: Box::new(move |number, bytes| attempt(number, &String::from_utf8_lossy(bytes))),
    }
}

fn file(path: &str) -> String {
    std::fs::read_to_string(format!("{PROJECT}/{path}")).unwrap()
}

fn shipped(id: &str, options: &[&str]) -> Game {
    let settings: Vec<Setting> = options.iter().map(|it| it.parse().unwrap()).collect();
    Game::load(&Catalog::shipped(), id, &settings, Tier::Native).unwrap()
}

fn after_random_moves(game: &Game, plies: usize, seed: u64) -> Contest {
    let (mut contest, mut chance) = (Contest::new(game, seed).unwrap(), Chance::new(seed));
    while contest.events().len() < plies && contest.turn().is_some() {
        contest.play(contest.legal_moves()[chance.below(contest.legal_moves().len() as u64) as usize]).unwrap();
    }
    contest
}

/// Shows a match and plays on. A script may fail in a position that no game reaches.
pub fn exercise(contest: &mut Contest) -> Attempt {
    for _ in 0..3 {
        let view = contest.view(contest.turn());
        contest.readings(&view).and_then(|_| contest.status(&view))?;
        if let Some(&mv) = contest.legal_moves().last() {
            contest.play(mv)?;
        }
    }
    Ok(())
}

pub fn read_position(game: &Game, text: &str) -> Attempt {
    let state = game.model().read_position(text)?;
    assert_eq!(game.model().read_position(&game.model().position(&state)), Ok(state));
    exercise(&mut Contest::from_position(game, text, 1)?)
}

/// Loads a game from its files, draws it, and reads its first position back.
fn set_up(files: &[(&str, &str)]) -> Attempt {
    let rules = Catalog::shipped().load_files(files, &[])?;
    // Larger boards only take longer.
    anyhow::ensure!(rules.board.words() <= 64, "it is large");
    let (game, theme) = (Game::new(rules, Tier::Interpreted)?, Theme::usual());
    let contest = Contest::new(&game, 1)?;
    let view = contest.view(contest.turn());
    let scenes = Still { game: &game, view: &view, shown: view.seen(), flipped: false }.scenes(&theme);
    let gallery = svg::Gallery::new(game.model(), &theme, &scenes, &mut Helper::trusting());
    assert!(svg::document("", &scenes, &gallery, theme.background).contains("</svg>"));
    let text = game.model().position(contest.state());
    assert!(game.model().read_position(&text).is_ok(), "{text}");
    read_position(&game, &text)
}

const IDLE_SCRIPT: &str = "fn moves() { offer(act, BOARD); } fn act(cell) {}";

/// Boards that are drawn as text, or as points and lines.
pub fn maps() -> Reader {
    let head = "format = 2\nplayers = ['Red', 'Blue']\npieces.man = { letter = 'M' }\n";
    let boards = file("tests/fixtures/samples/boards.txt");
    let samples = boards.split("\n---\n").map(|board| (0, format!("{head}{board}")));
    of_text(samples.collect(), |_, text| set_up(&[("game.toml", text), ("rules.rhai", IDLE_SCRIPT)]))
}

pub fn spreadsheets() -> Reader {
    let toml = "format = 2\nplayers = ['Red', 'Blue']\nboard = { columns = 3, rows = 3 }\n\
        tables = { 'units.csv' = { of = 'pieces' }, 'events.csv' = { of = 'cards' } }\nzones.stock = { cards = 'all' }";
    let sheets = [
        file("tests/fixtures/samples/units.csv"),
        "name,copies,text,cost\r\nHeal,3,\"Rest, and mend.\",1.5\r\nRun,1,,2\r\n".to_owned(),
    ];
    of_text(sheets.clone().into_iter().enumerate().collect(), move |number, text| {
        let [units, events] = if number == 0 { [text, &sheets[1]] } else { [&sheets[0], text] };
        set_up(&[("game.toml", toml), ("rules.rhai", IDLE_SCRIPT), ("units.csv", units), ("events.csv", events)])
    })
}

pub fn patterns() -> Reader {
    let game = shipped("art-of-war/soup", &["columns=20", "rows=20"]);
    let shipped = ["ring", "wall", "wedge"].map(|name| file(&format!("rules/art-of-war/patterns/{name}.rle")));
    let typed =
        ["#N Glider\r\n#C A note\r\nx = 3, y = 3, rule = B3/S23\r\nbob$2bo$3o!", "x=4,y=9\n2A.B3$\n12o 2$xyz! end"];
    let samples = shipped.into_iter().chain(typed.map(str::to_owned)).map(|text| (0, text));
    of_text(samples.collect(), move |_, text| {
        let placed = read_position(&game, text);
        let pattern = Pattern::read(text)?;
        if pattern.live.len() < 5000 {
            assert_eq!(Pattern::read(&pattern.to_string()).unwrap().live.len(), pattern.live.len());
            assert_eq!(pattern.turned().turned().turned().turned(), pattern);
            assert_eq!(pattern.around(game.model().board(), (0, 19)).count(), pattern.live.len());
        }
        placed
    })
}

pub fn fens() -> Reader {
    let game = shipped("chess", &[]);
    let samples = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b Kq -",
        "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6 0 3",
        "8/P6k/8/8/8/8/6Kp/8 w - - 99 120",
    ];
    of_text(samples.map(|text| (0, text.to_owned())).into(), move |_, text| read_position(&game, text))
}

/// Positions with reserves, stacks, dice, cards, fog and sealed orders.
pub fn tabletop_positions() -> Reader {
    let ids = ["backgammon", "minishogi", "kalah", "quoridor", "royal-ur", "hearts", "goofspiel", "skirmish"];
    let games = ids.map(|id| shipped(id, &[]));
    let sample = |(number, game): (usize, &Game)| {
        [0, 15, 300].map(|plies| (number, game.model().position(after_random_moves(game, plies, 1).state())))
    };
    of_text(games.iter().enumerate().flat_map(sample).collect(), move |number, text| {
        read_position(&games[number], text)
    })
}

pub fn algebraic_moves() -> Reader {
    let game = shipped("chess", &[]);
    let positions = [None, Some("r3k2r/1P4P1/8/3pP3/8/2N3N1/8/R3K2R w KQkq d6 0 9")];
    let samples = [
        (0, "1. e4 e5 2.Nf3 Nc6 3. Bb5 a6!? 4. Bxc6 dxc6 5. O-O f6"),
        (0, "f3 1...e5 g2-g4 Qh4# 0-1"),
        (0, "e2e4 d5 (x1) (resign:2)"),
        (1, "exd6 e.p. Kd7 0-0-0"),
        (1, "bxa8=Q+ Kd7 Nge4 dxe4 gxh8N"),
    ];
    of_text(samples.map(|(number, text)| (number, text.to_owned())).into(), move |number, text| {
        let moves = text.split_whitespace().map(str::to_owned).collect();
        let contest = Start { position: positions[number].map(str::to_owned), moves }.begin(&game, 1)?;
        assert_eq!(contest.transcript().begin(&game, 1).unwrap().state(), contest.state());
        Ok(())
    })
}

/// Zips a list of paths and contents, with a zero after each.
fn zipped(listing: &[u8], method: zip::CompressionMethod) -> anyhow::Result<Vec<u8>> {
    let (mut zip, parts) = (zip::ZipWriter::new(Cursor::new(Vec::new())), listing.split(|&byte| byte == 0));
    for [path, content] in parts.collect::<Vec<_>>().as_chunks().0 {
        let options = zip::write::SimpleFileOptions::default().compression_method(method);
        zip.start_file(String::from_utf8_lossy(path), options)?;
        zip.write_all(content)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// A zip's checksums would hide all that is behind them, so input 1 is a listing, which is zipped once it is mutated.
pub fn packs() -> Reader {
    let listing = [
        ["pack.toml", "format = 1\ngame = 'own/variants/wide.toml'"],
        ["own/variants/wide.toml", "extends = 'own'\nformat = 2\nboard.columns = 4\npatterns.dot = '../dot.rle'"],
        ["own/variants/wide.rhai", "fn act(cell) { parent_act(cell); put(cell, man); }"],
        ["own/game.toml", "format = 2\nplayers = ['A']\nboard = { columns = 3, rows = 3 }\npieces.man.letter = 'M'"],
        ["own/rules.rhai", IDLE_SCRIPT],
        ["own/dot.rle", "x = 1, y = 1\no!"],
    ];
    let listing = listing.as_flattened().join("\0").into_bytes();
    let whole = zipped(&listing, zip::CompressionMethod::Deflated).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let attempt = move |number: usize, bytes: &[u8]| {
        let path = folder.path().join("own.rulesmith");
        std::fs::write(
            &path,
            if number == 0 { bytes.to_vec() } else { zipped(bytes, zip::CompressionMethod::Stored)? },
        )?;
        let rules = Catalog::shipped().load(path.to_str().unwrap(), &[])?;
        anyhow::ensure!(rules.board.words() <= 64, "it is large");
        exercise(&mut Contest::new(&Game::new(rules, Tier::Interpreted)?, 1)?)
    };
    Reader { samples: vec![(0, whole), (1, listing)], attempt: Box::new(attempt) }
}

/// The input is what follows the checksum, which is made to fit.
pub fn networks() -> Reader {
    const HEADING: &[u8] = b"Rulesmith network, format 1\n";
    let ids = ["royal-ur", "yavalath", "kalah", "breakthrough"];
    let body =
        |id: &str| std::fs::read(format!("{PROJECT}/rules/{id}/game.network")).unwrap().split_off(HEADING.len() + 8);
    let contests = ids.map(|id| after_random_moves(&shipped(id, &[]), 6, 1));
    let attempt = move |number: usize, body: &[u8]| {
        let (contest, bytes) = (&contests[number], [HEADING, &checksum(body).to_le_bytes(), body].concat());
        let (game, network) = (contest.game(), Network::from_bytes(&bytes, "").map_err(anyhow::Error::msg)?);
        anyhow::ensure!(network.is_for(&Fingerprint::of(game.rules()), game.model()), "it is for other rules");
        let blueprint =
            Blueprint::with_network(game, &network.clone().into(), network.card.method, "nodes=40,memory=1")?;
        let choice = blueprint.build(1).choose(&contest.view(contest.turn()), &Stop::default()).unwrap();
        assert!(contest.legal_moves().contains(&choice.best));
        Ok(())
    };
    Reader { samples: ids.map(body).into_iter().enumerate().collect(), attempt: Box::new(attempt) }
}

/// A host on loopback, served from this thread.
struct Table {
    host: Host,
    terms: Terms,
    /// The position's number as the host counts it, with the match, the jumps and the events that it was counted for.
    number: u64,
    counted: (String, u64, usize),
}

impl Table {
    fn new(game: Game, store: &Store, program: &str) -> Self {
        let guests = vec![Player::guest(); game.traits().movers];
        let terms = Terms::new(game, Vec::new(), Start::default(), 1, guests);
        let venue =
            Venue { catalog: Catalog::shipped(), store: store.clone(), theme: Theme::usual(), program: program.into() };
        let (invitation, mut session) = (store.new_invitation(String::new()), Session::new(terms.clone()).unwrap());
        let host = Host::start(venue, invitation.unwrap(), Reach::default(), &mut session).unwrap();
        Self { host, terms, number: 0, counted: Default::default() }
    }

    fn serve(&mut self, session: &mut Session) {
        self.host.serve(session);
        let ((jumps, events), (id, counted_jumps, counted_events)) = (session.milestone(), &self.counted);
        self.number = if (session.match_id(), jumps) == (id, *counted_jumps) {
            self.number + events.saturating_sub(*counted_events) as u64
        } else {
            self.number.max(events as u64) + 1
        };
        self.counted = (session.match_id().to_owned(), jumps, events);
    }

    /// Each line is a digit for the page that sends it, and a message in which `NOW` is the position's number.
    fn hear(&mut self, lines: &str) -> Attempt {
        let mut session = Session::new(self.terms.clone()).unwrap();
        let open = |url: &str| {
            let stream = TcpStream::connect(url.split('/').nth(2).unwrap()).unwrap();
            stream.set_nodelay(true).unwrap();
            tungstenite::client(format!("{}/socket", url.replacen("http", "ws", 1)), stream).unwrap().0
        };
        let mut pages: Vec<_> = self.host.links(&session).iter().map(|link| open(&link.url)).collect();
        while self.host.pages(None) == 0 {
            self.serve(&mut session);
        }
        for line in lines.lines().take(40) {
            let (mut letters, count) = (line.chars(), pages.len());
            let page = &mut pages[letters.next().map_or(0, |digit| digit as usize % 16 % count)];
            if page.send(Message::text(letters.as_str().replace("NOW", &self.number.to_string()))).is_ok() {
                self.host.wait(Duration::from_secs(1));
            }
            self.serve(&mut session);
            session.advance(Instant::now());
            session.take_news().iter().for_each(|news| self.host.hear(news, &session));
            self.serve(&mut session);
        }
        let seats: Vec<_> = self.host.links(&session).iter().map(|link| link.seat).collect();
        drop(pages);
        while seats.iter().any(|&seat| self.host.pages(seat) > 0) {
            self.host.wait(Duration::from_millis(10));
            self.serve(&mut session);
        }
        assert!(session.fault().is_none(), "{:?}", session.fault());
        let played = session.true_contest();
        assert_eq!(played.transcript().begin(played.game(), played.seed()).unwrap().state(), played.state());
        anyhow::ensure!(!played.events().is_empty(), "nothing was played");
        Ok(())
    }
}

/// `program` is Rulesmith's binary.
pub fn messages(program: &str) -> Reader {
    let home = tempfile::tempdir().unwrap();
    let games = ["chess", "battleship", "hearts", "skirmish", "backgammon", "art-of-war"].map(|id| shipped(id, &[]));
    let conversation = |game: &Game| {
        let (played, mut replayed) = (after_random_moves(game, 3, 1), Contest::new(game, 1).unwrap());
        let mut moves = String::new();
        for name in played.transcript().moves {
            let page = replayed.turn().unwrap().index();
            moves += &format!("{page}{{\"type\":\"move\",\"name\":\"{name}\",\"number\":NOW}}\n");
            replayed.enact_named(&name).unwrap();
        }
        file("tests/fixtures/samples/messages.txt").replace("MOVES\n", &moves)
    };
    let samples = games.iter().map(conversation).enumerate().collect();
    let mut tables = games.map(|game| Table::new(game, &Store::at(home.path()), program));
    of_text(samples, move |number, text| {
        let _kept = &home;
        tables[number].hear(text)
    })
}
