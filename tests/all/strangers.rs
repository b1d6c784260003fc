//! Rules and saves from a stranger, run under a cap on memory and processor time; and a process that is killed.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use rulesmith::state::Chance;
use rulesmith::store::Save;

use crate::support::*;

const SCRIPT: &str = "fn moves() { offer(act); } fn act() {}\n";
const LARGEST: &str = "players = [\"One\", \"Two\"]\nboard = { columns = 2048, rows = 2048 }\n";

/// The exit status, which is `None` if a cap killed it, and all that it printed.
fn capped(home: &Home, line: &str) -> (Option<i32>, String) {
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -v 2000000 && ulimit -t 120 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_rulesmith")]);
    let output =
        command.args(line.split(' ')).current_dir(home.path("")).env("RULESMITH_HOME", home.path("")).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned())
}

fn many(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn load(toml: &str, script: &str) -> (Option<i32>, String) {
    let (home, began) = (Home::new(), std::time::Instant::now());
    home.write("rules/odd/game.toml", toml);
    home.write("rules/odd/rules.rhai", script);
    home.write("rules/odd/big.svg", &" ".repeat(1 << 20));
    let result = capped(&home, "perft odd --depth 1 --seed 1");
    println!("{:5.2} s: {:.100}", began.elapsed().as_secs_f64(), result.1.lines().next().unwrap_or_default());
    result
}

#[test]
fn toml_beyond_a_limit_is_refused() {
    let small = |more: String| format!("{TOML}{more}");
    for (toml, words) in [
        (small("#".repeat(9 << 20)), "larger than 8 MB"),
        (small(format!("about = {}{}", "[".repeat(100_000), "]".repeat(100_000))), "recurs"),
        (small(format!("{}a = 1", "a.".repeat(100_000))), "recurs"),
        (LARGEST.replace("2048", "2000000"), "from 1 to 2048"),
        (small(many(20_000, |it| format!("options.o{it}.default = 1\n"))), "at most 256 options"),
        (small(many(20_000, |it| format!("pieces.p{it}.letter = \"A\"\n"))), "at most 128 kinds"),
        (small(many(20_000, |it| format!("agents.a{it} = \"random\"\n"))), "at most 64 agents"),
        (small(many(20_000, |it| format!("hud.h{it}.label = \"\"\n"))), "at most 64 numbers"),
        (small(many(50_000, |it| format!("key{it} = 1\n"))), "unknown key"),
        (small(format!("look.panels = [{}]", "{ layers = [] },".repeat(20_000))), "at most 8 panels"),
        (
            small(format!("pieces.ship = {{ letter = \"A\", joined_art = [{}] }}", "\"big.svg\",".repeat(60))),
            "more than 24 MB",
        ),
        (format!("{LARGEST}regions.wide = \"{}\"", "all,".repeat(200_000)), "more cells than"),
        (LARGEST.replace(" }", &format!(", holes = \"{}\" }}", "border,".repeat(100_000))), "more cells than"),
        (format!("{LARGEST}{}", many(256, |it| format!("regions.r{it} = {{ One = \"a1\" }}\n"))), "more cells than"),
        (
            format!(
                "{LARGEST}pieces.a = {{ letter = \"A\", attributes = {{ {} z = 0 }} }}",
                many(9, |it| format!("a{it} = 0, "))
            ),
            "more than 64 MB",
        ),
        (small("extends = \"odd\"".to_owned()), "in a circle"),
        (small("layers.main = {}".to_owned()), "the layer that every game has"),
        (small("layers.score = {}".to_owned()), "could not tell them apart"),
    ] {
        let (status, output) = load(&toml, SCRIPT);
        assert!(
            status == Some(1) && output.contains(words) && output.len() < 200_000,
            "{words}: {status:?} {output:.900}"
        );
    }
}

#[test]
fn a_script_cannot_make_loading_take_minutes() {
    let with = |body: String| format!("fn act() {{}} fn moves() {{ offer(act); {body} }}\n");
    let nest = |depth: usize, open: &str, inner: &str| format!("{}{inner}{}", open.repeat(depth), "}".repeat(depth));
    for (script, words) in [
        (with(format!("{}1{};", "(".repeat(100_000), ")".repeat(100_000))), "smaller functions"),
        (with(format!("let n = 1{};", " + ply()".repeat(100_000))), "error"),
        (
            with(many(60_000, |it| format!("lost{it}();"))) + many(15_000, |it| format!("fn last{it}() {{}}")).as_str(),
            "error",
        ),
        (with(format!("let n = 0; {}", nest(20, "for d in ALL {", "n += ply();"))), "never end"),
        (
            with("let all = []; loop { let more = [BOARD]; more.pad(40000, empty()); all += more; }".to_owned()),
            "too much data",
        ),
        (format!("{SCRIPT}const ENDLESS = {{ loop {{}} }};"), "error"),
        (
            format!("{SCRIPT}const A0 = [1, 2];{}", many(60, |it| format!("const A{} = [A{it}, A{it}];", it + 1))),
            "error",
        ),
        (with(format!("let n = 0; {}", "n += (mine().shift(N) & empty()).count();".repeat(20_000))), ""),
        (with(many(40_000, |it| format!("let v{it} = ply();"))), ""),
        (with(format!("let n = 0; {}", "if n > ply() { n += 1; }".repeat(35_000))), ""),
        (
            with(many(8000, |it| format!("f{it}();")))
                + many(8000, |it| format!("fn f{it}() {{ for d in ALL {{ empty().shift(d); }} }}")).as_str(),
            "",
        ),
        (
            with("f0(1);".to_owned())
                + many(40, |it| format!("fn f{it}(x) {{ f{0}([x]); f{0}(x); }}", it + 1)).as_str()
                + "fn f40(x) {}",
            "error",
        ),
    ] {
        let (status, output) = load(TOML, &script);
        assert!(
            status == Some(i32::from(!words.is_empty())) && output.contains(words),
            "{script:.120}\n{status:?} {output:.900}"
        );
    }
}

#[test]
fn the_limits_lie_above_real_use() {
    let letters: Vec<char> = ('A'..='Z').chain('А'..='Я').chain('Α'..='Ρ').collect();
    let pieces = many(64, |kind| {
        let starts: Vec<String> = (0..8).map(|seat| format!("P{seat} = \"rank {}\"", 1 + kind * 8 + seat)).collect();
        format!("pieces.k{kind} = {{ letter = \"{}\", start = {{ {} }} }}\n", letters[kind], starts.join(", "))
    });
    let players = many(8, |it| format!("\"P{it}\","));
    let toml = format!("players = [{players}]\nboard = {{ columns = 1024, rows = 1024 }}\n{pieces}");
    let (status, output) = load(&toml, "fn moves() { offer(act, mine(k63)); } fn act(cell) { remove(cell); }");
    assert!(status == Some(0) && output.contains("1024"), "{output}");
}

#[test]
fn rules_stay_inside_their_folder_and_send_no_control_codes() {
    for (toml, script, words) in [
        ("script = \"../../secret.rhai\"", SCRIPT, "outside the game's folder"),
        ("script = \"/secret.rhai\"", SCRIPT, "outside the game's folder"),
        ("pieces.a = { letter = \"A\", art = 'C:\\a.svg' }", SCRIPT, "outside the game's folder"),
        ("pieces.a = { letter = \"A\", art = \"rules.rhai\" }", SCRIPT, "ends in `.svg`"),
        ("extends = \"../other/game.toml\"", SCRIPT, "outside the game's folder"),
        ("agents.easy = \"ugi:time=1s\"", SCRIPT, "no agent called `ugi`"),
        ("", "import \"secret\" as it;", "cannot load other code"),
        ("", "fn moves() { throw \"\\x1b[2J\\u202e\\u009b\"; }", "\u{fffd}[2J\u{fffd}\u{fffd}"),
    ] {
        let (status, output) = load(&format!("{TOML}{toml}"), script);
        assert!(status == Some(1) && output.contains(words), "{output}");
    }
}

#[test]
fn a_save_leads_to_no_path_and_cannot_fill_the_memory() {
    let home = Home::new();
    home.write("elsewhere/game.toml", TOML);
    home.write("elsewhere/rules.rhai", SCRIPT);
    let path = home.path("elsewhere").display().to_string();
    home.command("play --terminal --players human,human --moves act --save kept.toml").arg(&path).output().unwrap();
    let (game, follows_files) = Save::read(&home.path("kept.toml")).unwrap().open(&home.catalog(), TIERS[0]).unwrap();
    assert!(!follows_files && !game.rules().id.contains('/'));
    home.write("autosaves/own.toml", &home.read("kept.toml"));
    assert!(home.store().saves().0[0].save.open(&home.catalog(), TIERS[0]).unwrap().1);

    for (moves, words) in [
        (format!("{} (x19000000)", "a".repeat(900)), "not a legal move"),
        ("act (x99999999999)".to_owned(), "more than"),
    ] {
        home.write("odd.toml", &home.read("kept.toml").replace("moves = \"act\"", &format!("moves = \"{moves}\"")));
        let (status, output) = capped(&home, "replay odd.toml --json");
        assert!(status == Some(1) && output.contains(words), "{output:.900}");
    }
}

#[test]
fn a_hundred_kills_while_saving_lose_no_file() {
    let (home, mut chance, mut lengths) = (Home::new(), Chance::new(1), std::collections::BTreeSet::new());
    home.write("rules/long/game.toml", &format!("{TOML}ply_limit = 1000000"));
    home.write("rules/long/rules.rhai", "fn moves() { offer(act, BOARD); } fn act(cell) {}");
    for seed in 0..100 {
        let mut command =
            home.command(&format!("play long --terminal --players human,human --seed {seed} --save kept.toml"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all("a1\nb2\n".repeat(600).as_bytes()).unwrap();
        // It saves after each move, which takes most of its time.
        eventually(|| Save::read(&home.path("kept.toml")).is_ok_and(|it| it.seed == seed));
        std::thread::sleep(Duration::from_micros(chance.below(20_000)));
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        lengths.insert(Save::read(&home.path("kept.toml")).unwrap().length());
    }
    assert!(Save::read(&home.path("kept.earlier-99.toml")).is_ok_and(|it| it.seed == 98));
    assert!(lengths.len() > 1 && home.json("replay kept.toml")["over"] == false);
}

#[test]
fn a_script_with_huge_frames_or_huge_code_gives_its_result() {
    let toml = TOML.replace("columns = 4, rows = 4", "columns = 16, rows = 16, wrap = true");
    let recursion = |count: usize| {
        let parameters = many(count, |it| format!(", p{it}"));
        format!(
            "fn bid(n) {{}} fn down(depth{parameters}) {{ if depth == 0 {{ 0 }} else {{ down(depth - 1{parameters}) + 1 }} }}
            fn moves() {{ let counts = mine().neighbour_counts(); offer(bid, down(ply() + 95{})); }}",
            ", counts".repeat(count)
        )
    };
    let spreading = "near = near.neighbours();".repeat(2000);
    let spreading = format!("fn act(cell) {{}} fn moves() {{ let near = empty(); {spreading} offer(act, near); }}");
    for (script, moves) in [(recursion(50), 1), (recursion(10_000), 1), (spreading.clone(), 256)] {
        let (status, output) = load(&toml, &script);
        assert!(status == Some(0) && output.contains(&moves.to_string()), "{script:.120}\n{status:?} {output:.900}");
    }
    assert!(written(&toml, &spreading, TIERS[0]).program().is_native());
    // A small thread has to be given the stack that the frames need.
    let game = written(&toml, &recursion(50), TIERS[0]);
    assert!(game.program().is_native());
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(move || moves(&after(&game, "")));
    assert_eq!(thread.unwrap().join().unwrap(), ["bid:95"]);
}

#[test]
fn functions_call_each_other_wherever_their_code_lies() {
    let link = |it: usize| {
        format!(
            "fn f{it}(set, n) {{ if n <= 0 {{ set }} else {{ f{}(set | set.neighbours(), n - 1) }} }}",
            (it + 1) % 12
        )
    };
    let home = Home::new();
    let toml = format!("{TOML}options.k = {{ default = 1, min = 0, max = 500 }}");
    let rules = "fn moves() { offer(act, empty()); } fn act(cell) { put(cell, stone); if f0(mine(), 1).count() > 12 { win(\"wide\"); } }";
    home.game("far", &toml, &(many(12, link) + rules));
    let (_, output) = home.run("tune far --vary k=0..500 --vary size=1..9 --agent random --games 16 --threads 32");
    assert!(!output.contains("panicked") && output.contains("k="), "{output}");
}

#[test]
fn links_in_a_game_lead_no_command_astray() {
    let home = Home::new();
    home.write("rules/odd/game.toml", TOML);
    home.write("rules/odd/rules.rhai", SCRIPT);
    home.write("notes.txt", "mine");
    for name in ["a", "b", "c", "d", "e", "f"] {
        std::os::unix::fs::symlink(".", home.path("rules/odd").join(name)).unwrap();
    }
    assert_eq!(capped(&home, "new copy --copy odd").0, Some(0));
    assert_eq!(std::fs::read_dir(home.path("rules/copy")).unwrap().count(), 4);
    std::os::unix::fs::symlink(home.path("notes.txt"), home.path("rules/odd/engine.d.rhai")).unwrap();
    assert_eq!((home.run("editor rules/odd").0, home.read("notes.txt")), (1, "mine".to_owned()));
    assert!(home.run("new CON").1.contains("Windows") && rulesmith::store::file_stem("com1") == "com1-1");
}

#[test]
fn lists_and_runs_of_absurd_size_end_soon() {
    let home = Home::new();
    home.write("wide.toml", &format!("format = 1\nx = [{}]", "1,".repeat(20_000_000)));
    home.run("report hex --games 1 --agent random --rung greedy --run one.run");
    home.write(
        "tall.run",
        &home.read("one.run").replacen("\"ladder\":[", &format!("\"ladder\":[{}", "\"random\",".repeat(400_000)), 1),
    );
    home.write("long.run", &home.read("one.run").replacen("\"moves\":[]", "\"moves\":[\"a1\",\"(x4000000000)\"]", 1));
    for (line, wanted, words) in [
        ("replay wide.toml --json", 1, "too many keys"),
        ("merge tall.run", 1, "at most 32 rungs"),
        ("merge long.run", 1, "more than 20000000 moves"),
        (
            "report hex --games 100000000000 --seconds 0.1 --agent random --no-ladder --threads 1",
            0,
            "No game was finished",
        ),
    ] {
        let (status, output) = capped(&home, line);
        assert!(status == Some(wanted) && output.contains(words), "{line}: {output:.900}");
    }
}
